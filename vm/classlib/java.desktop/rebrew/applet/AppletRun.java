package rebrew.applet;

import java.applet.Applet;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.EventQueue;
import java.awt.Window;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import rebrew.awt.AppletFrame;
import rebrew.awt.Presenter;
import rebrew.page.Page;
import sun.awt.PeerEvent;
import sun.awt.SunToolkit;

/** One applet from loading to destruction. As in the plug-in, its life-cycle methods run on a thread of their own. */
@SuppressWarnings("removal")
final class AppletRun {
    /** The first paint waits this long at most for start to return, as some applets never return from it. */
    private static final long FIRST_PAINT_WAIT_MILLIS = 250;
    /** The time that stop and destroy have before the applet's threads are stopped. */
    private static final long ENDING_MILLIS = 1000;

    /** How long an applet that looks for another waits for that one's classes. */
    private static final long CREATION_WAIT_MILLIS = 5000;

    final AppletTag tag;
    final AppletGroup group;
    final Clues clues;
    private final CountDownLatch endRequested = new CountDownLatch(1);
    private final CountDownLatch creationOver = new CountDownLatch(1);
    private final AtomicBoolean ending = new AtomicBoolean();
    private final Thread thread;
    private volatile AppletFrame frame;
    private volatile Applet applet;
    private volatile boolean active;
    private volatile boolean isOffered;

    AppletRun(AppletTag tag, AppletGroup group) {
        this.tag = tag;
        this.group = group;
        clues = new Clues(group.loader);
        thread = new Thread(group, this::live, "thread applet-" + tag.className());
        thread.setContextClassLoader(group.loader);
    }

    /** Null if it could not be constructed. Browsers made a page's applets one by one, before any ran. */
    Applet applet() {
        if (applet == null && Thread.currentThread() != thread) {
            await(creationOver, CREATION_WAIT_MILLIS);
        }
        return applet;
    }

    void offerToScripts(boolean isInitialized) {
        if (applet != null && (isInitialized || !isOffered)) {
            isOffered = true;
            group.scripts.offer(tag.id(), applet, isInitialized);
        }
    }

    boolean isActive() {
        return active;
    }

    void begin() {
        thread.start();
    }

    private void live() {
        Ownership.claimThread(this);
        group.enter();
        String step = "loading";
        try {
            Class<? extends Applet> type = group.loader.loadApplet(tag.className());
            step = "its constructor";
            create(type);
            creationOver.countDown();
            step = "init()";
            applet.init();
            offerToScripts(true);
            step = "start()";
            start();
        } catch (AppletLoadException failure) {
            Page.send("failed", tag.id(), failure.getMessage());
            return;
        } catch (Throwable failure) {
            // An applet that is being ended has its threads stopped.
            if (!(failure instanceof ThreadDeath && ending.get())) {
                fail(step, failure);
            }
            return;
        } finally {
            creationOver.countDown();
        }
        awaitEnd();
        active = false;
        applet.stop();
        applet.destroy();
    }

    private void fail(String step, Throwable failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        Console.report("", cause);
        Page.send("failed", tag.id(), tag.className() + " failed in " + step + ": " + clues.explain(cause));
    }

    /** The event thread goes on after an exception, and many applets that work well throw some there. */
    void noteUncaught(Throwable failure) {
        boolean endsThread = !EventQueue.isDispatchThread();
        String what = endsThread ? "A thread of this applet has died of " : "This applet has thrown ";
        Page.send("trouble", tag.id(), what + clues.explain(failure), endsThread);
    }

    /** Says nothing without a likely cause, as some applets are blank until the visitor draws on them. */
    void explainBlankBox(boolean tagHasParameters) {
        String cause = clues.missingFiles();
        List<String> wanted = clues.absentParameters();
        if (!tagHasParameters && !wanted.isEmpty()) {
            String files = cause.isEmpty() ? "" : cause + ". ";
            cause = files + "Its tag has no parameters, and it has asked for these: " + String.join(", ", wanted);
        }
        if (!cause.isEmpty()) {
            Page.send("trouble", tag.id(), "This applet has drawn nothing. " + cause, false);
        }
    }

    @SuppressWarnings("deprecation")
    private void create(Class<? extends Applet> type) throws ReflectiveOperationException {
        frame = new AppletFrame(tag.id(), tag.bounds());
        frame.setBackground(group.loader.isFromFirstBrowsers(type) ? Color.LIGHT_GRAY : Color.WHITE);
        Constructor<? extends Applet> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Applet created = constructor.newInstance();
        created.setStub(new PageContext(this));
        created.hide();
        frame.addNotify();
        created.reshape(0, 0, frame.getWidth(), frame.getHeight());
        frame.add(created, BorderLayout.CENTER);
        frame.show();
        frame.showDrawingOf(created);
        applet = created;
    }

    private void start() {
        CountDownLatch started = new CountDownLatch(1);
        EventQueue.invokeLater(() -> await(started, FIRST_PAINT_WAIT_MILLIS));
        applet.setVisible(true);
        frame.validate();
        active = true;
        try {
            applet.start();
        } finally {
            started.countDown();
        }
        // At the priority of paint events, and so behind the first of them.
        SunToolkit.executeOnEventHandlerThread(new PeerEvent(frame, this::announce, PeerEvent.LOW_PRIORITY_EVENT));
    }

    private void announce() {
        try {
            frame.validate();
            frame.preferFocusOn(applet);
        } finally {
            Presenter.present();
            Page.send("running", tag.id());
        }
    }

    private static void await(CountDownLatch latch, long millis) {
        try {
            latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interruption) {
            // Applets interrupt every thread of their group to stop their own; the caller decides whether to go on.
        }
    }

    private void awaitEnd() {
        while (endRequested.getCount() > 0) {
            await(endRequested, Long.MAX_VALUE);
        }
    }

    /** Stops and destroys the applet, whether or not it cooperates. */
    void end() {
        if (!ending.getAndSet(true)) {
            endRequested.countDown();
            Page.startService("Applet-Ending", this::cleanUp);
        }
    }

    private void cleanUp() {
        try {
            thread.join(ENDING_MILLIS);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        for (Window window : Ownership.takeWindowsOf(this)) {
            SunToolkit.executeOnEventHandlerThread(window, window::dispose);
        }
        if (AppletHost.remove(this)) {
            group.dispose();
        }
        Page.send("stopped", tag.id());
    }
}
