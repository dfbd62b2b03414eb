package rebrew.applet;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.MenuComponent;
import java.awt.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import rebrew.security.Compartment;
import sun.awt.AWTAccessor;

/** Which applet a thread works for, and a window belongs to. The applets of a group share one event thread. */
final class Ownership {
    private static final Map<Window, AppletRun> windows = Collections.synchronizedMap(new WeakHashMap<>());
    private static final InheritableThreadLocal<AppletRun> threads = new InheritableThreadLocal<>() {
        @Override
        protected AppletRun childValue(AppletRun parentValue) {
            return current();
        }
    };

    private Ownership() {}

    static void claimThread(AppletRun run) {
        threads.set(run);
    }

    static void claimWindow(Window window) {
        AppletRun run = current();
        if (run != null) {
            windows.putIfAbsent(window, run);
        }
    }

    /** Forgets them too. */
    static List<Window> takeWindowsOf(AppletRun run) {
        List<Window> owned = new ArrayList<>();
        synchronized (windows) {
            windows.entrySet().removeIf(entry -> entry.getValue() == run && owned.add(entry.getKey()));
        }
        return owned;
    }

    /** The applet whose event is being handled, or that started this thread. Null on the toolkit's threads. */
    static AppletRun current() {
        AppletRun starter = threads.get();
        if (!(Compartment.current() instanceof AppletGroup group)) {
            return starter;
        }
        List<AppletRun> members = AppletHost.runsOf(group);
        AWTEvent event = members.size() > 1 && EventQueue.isDispatchThread() ? EventQueue.getCurrentEvent() : null;
        AppletRun handler = event == null ? null : ownerOf(event.getSource());
        if (handler != null) {
            return handler;
        }
        return members.isEmpty() || members.contains(starter) ? starter : members.get(0);
    }

    private static AppletRun ownerOf(Object source) {
        if (source instanceof Window window) {
            return windows.get(window);
        }
        if (source instanceof MenuComponent menu) {
            return ownerOf(AWTAccessor.getMenuComponentAccessor().getParent(menu));
        }
        return source instanceof Component part ? ownerOf(AWTAccessor.getComponentAccessor().getParent(part)) : null;
    }
}
