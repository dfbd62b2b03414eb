package rebrew.applet;

import java.applet.Applet;
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import netscape.javascript.JSException;
import netscape.javascript.JSObject;
import rebrew.bridge.Endpoint;
import rebrew.bridge.ScriptReference;
import rebrew.bridge.Scripted;

/**
 * LiveConnect for one group of applets. The page's calls run on a thread of the group, with an applet's permissions.
 */
@SuppressWarnings("removal")
public final class PageScripts extends Endpoint {
    private final AppletGroup group;
    private Thread server;

    PageScripts(AppletGroup group) {
        super(group.loader, true);
        this.group = group;
    }

    public static JSObject windowOf(Applet applet) {
        if (applet == null || !(applet.getAppletContext() instanceof PageContext context)) {
            throw new JSException("That applet is not one of the page's");
        }
        // The script that the applet is about to run may well call it back, even during init.
        context.run.offerToScripts(false);
        return (JSObject) context.run.group.scripts.request(ScriptReference.WINDOW, context.run.tag.id());
    }

    /** The sign of the key tells the page whether init has returned. */
    void offer(int id, Applet applet, boolean isInitialized) {
        AccessController.doPrivileged((PrivilegedAction<Void>) () -> {
            startServer(applet.getClass().getProtectionDomain());
            return null;
        });
        offer(isInitialized ? id : -id, applet);
    }

    private synchronized void startServer(ProtectionDomain domain) {
        if (server == null) {
            AccessControlContext permissions = new AccessControlContext(new ProtectionDomain[] {domain});
            PrivilegedAction<Void> serving = this::outliveStops;
            server = new Thread(
                    group, () -> AccessController.doPrivileged(serving, permissions), "LiveConnect", 0, false);
            server.setContextClassLoader(group.loader);
            server.setDaemon(true);
            server.start();
        }
    }

    /** Applets stop every thread of their group to be rid of their own. */
    private Void outliveStops() {
        while (true) {
            try {
                serve();
                return null;
            } catch (ThreadDeath | OutOfMemoryError survivable) {
                Thread.yield();
            }
        }
    }

    @Override
    protected Object present(ScriptReference reference) {
        return new PageObject(reference);
    }

    @Override
    protected RuntimeException failure(String message, ScriptReference thrown) {
        return new PageException(message, thrown);
    }

    @SuppressWarnings("serial")
    private static final class PageException extends JSException implements Scripted {
        private final transient ScriptReference thrown;

        PageException(String message, ScriptReference thrown) {
            super(message);
            this.thrown = thrown;
        }

        @Override
        public ScriptReference scriptReference() {
            return thrown;
        }

        @Override
        public String toString() {
            return JSException.class.getName() + ": " + getMessage();
        }
    }

    private static final class PageObject extends JSObject implements Scripted {
        private final ScriptReference reference;

        PageObject(ScriptReference reference) {
            this.reference = reference;
        }

        @Override
        public ScriptReference scriptReference() {
            return reference;
        }

        @Override
        public Object call(String methodName, Object... arguments) {
            return reference.request(
                    ScriptReference.CALL, prepend(methodName, arguments == null ? new Object[0] : arguments));
        }

        @Override
        public Object eval(String source) {
            return reference.request(ScriptReference.EVAL, source);
        }

        @Override
        public Object getMember(String name) {
            return reference.request(ScriptReference.GET, name);
        }

        @Override
        public void setMember(String name, Object value) {
            reference.request(ScriptReference.SET, name, value);
        }

        @Override
        public void removeMember(String name) {
            reference.request(ScriptReference.DELETE, name);
        }

        @Override
        public Object getSlot(int index) {
            return reference.request(ScriptReference.GET, index);
        }

        @Override
        public void setSlot(int index, Object value) {
            reference.request(ScriptReference.SET, index, value);
        }

        @Override
        public String toString() {
            return reference.toString();
        }
    }
}
