package rebrew.applet;

import java.applet.Applet;
import java.applet.AppletContext;
import java.applet.AppletStub;
import java.applet.AudioClip;
import java.awt.Image;
import java.awt.Toolkit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import rebrew.page.Page;

/** An applet's view of its tag and its page. */
@SuppressWarnings("removal")
final class PageContext implements AppletStub, AppletContext {
    private static final Map<String, byte[]> streams = new ConcurrentHashMap<>();
    private static final int LARGEST_STREAM = 1 << 16;

    final AppletRun run;
    private final AppletTag tag;

    PageContext(AppletRun run) {
        this.run = run;
        tag = run.tag;
    }

    @Override
    public boolean isActive() {
        return run.isActive();
    }

    @Override
    public URL getDocumentBase() {
        return tag.documentBase();
    }

    @Override
    public URL getCodeBase() {
        return tag.codeBase();
    }

    @Override
    public String getParameter(String name) {
        if (name == null) {
            return null;
        }
        String value = tag.parameter(name);
        run.clues.noteParameter(name, value != null);
        return value;
    }

    @Override
    public AppletContext getAppletContext() {
        return this;
    }

    /** The page follows this only when the tag gives no size. */
    @Override
    public void appletResize(int width, int height) {
        Page.send("resize", tag.id(), width, height);
    }

    @Override
    public AudioClip getAudioClip(URL url) {
        return run.group.clip(run.group.loader.preferArchived(url));
    }

    @Override
    public Image getImage(URL url) {
        return Toolkit.getDefaultToolkit().getImage(run.group.loader.preferArchived(url));
    }

    @Override
    public Applet getApplet(String name) {
        for (AppletRun other : AppletHost.runs()) {
            if (name.equalsIgnoreCase(other.tag.parameter("name")) || name.equals(other.tag.parameter("id"))) {
                return other.applet();
            }
        }
        return null;
    }

    @Override
    public Enumeration<Applet> getApplets() {
        List<Applet> applets = new ArrayList<>();
        for (AppletRun other : AppletHost.runs()) {
            Applet applet = other.applet();
            if (applet != null) {
                applets.add(applet);
            }
        }
        return Collections.enumeration(applets);
    }

    @Override
    public void showDocument(URL url) {
        showDocument(url, "_self");
    }

    /** The page decides whether to follow it. */
    @Override
    public void showDocument(URL url, String target) {
        if (url != null) {
            Page.send("showDocument", tag.id(), url.toString(), target == null ? "_self" : target);
        }
    }

    @Override
    public void showStatus(String status) {
        Page.send("status", tag.id(), status == null ? "" : status);
    }

    @Override
    public void setStream(String key, InputStream stream) throws IOException {
        if (stream == null) {
            streams.remove(key);
            return;
        }
        byte[] bytes = stream.readNBytes(LARGEST_STREAM + 1);
        if (bytes.length > LARGEST_STREAM) {
            throw new IOException("A stream may hold at most " + LARGEST_STREAM + " bytes");
        }
        streams.put(key, bytes);
    }

    @Override
    public InputStream getStream(String key) {
        byte[] bytes = streams.get(key);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public Iterator<String> getStreamKeys() {
        return List.copyOf(streams.keySet()).iterator();
    }
}
