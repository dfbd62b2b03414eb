package rebrew.applet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import rebrew.awt.PageToolkit;
import rebrew.page.Page;
import rebrew.security.AppletSecurityManager;
import sun.awt.AppContext;
import sun.awt.SunToolkit;

/** The main class of a page's VM. Its thread receives the page's messages. */
public final class AppletHost {
    private static final Map<Integer, AppletRun> runs = new ConcurrentSkipListMap<>();
    private static final Map<List<String>, AppletGroup> groups = new HashMap<>();

    private AppletHost() {}

    /**
     * The arguments are the hosts, as HOST or HOST:PORT, that applets may connect to. In a VM that resumes from the
     * snapshot this runs for the second time, after the build's rehearsal.
     */
    @SuppressWarnings("removal")
    public static void main(String[] reachableHosts) {
        PlugIn.impersonate();
        PageToolkit.connect();
        if (AppContext.getAppContext() == null) {
            SunToolkit.createNewAppContext();
        }
        System.setOut(Console.stream(false));
        System.setErr(Console.stream(true));
        AppletSecurityManager.install(List.of(reachableHosts));

        Page.on("start", message -> start(AppletTag.read(message)));
        Page.on("destroy", message -> {
            AppletRun run = runs.get(message.nextNumber());
            if (run != null) {
                run.end();
            }
        });
        Page.on("blank", message -> {
            AppletRun run = runs.get(message.nextNumber());
            if (run != null) {
                run.explainBlankBox(message.nextFlag());
            }
        });
        Page.receive();
    }

    private static synchronized void start(AppletTag tag) {
        boolean isAlone = "false".equalsIgnoreCase(tag.parameter("classloader_cache"));
        List<String> key = isAlone ? List.of(Integer.toString(tag.id())) : tag.archives();
        AppletGroup group = groups.computeIfAbsent(key, archives -> new AppletGroup(tag));
        AppletRun run = new AppletRun(tag, group);
        runs.put(tag.id(), run);
        run.begin();
    }

    /** Forgets an applet. Returns true if it was the last of its group, which is then forgotten too. */
    static synchronized boolean remove(AppletRun run) {
        runs.remove(run.tag.id());
        return runsOf(run.group).isEmpty() && groups.values().remove(run.group);
    }

    /** In the order of the page. */
    static Collection<AppletRun> runs() {
        return runs.values();
    }

    static List<AppletRun> runsOf(AppletGroup group) {
        List<AppletRun> members = new ArrayList<>(runs.values());
        members.removeIf(run -> run.group != group);
        return members;
    }
}
