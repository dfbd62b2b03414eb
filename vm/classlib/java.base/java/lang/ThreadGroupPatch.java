package java.lang;

import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(ThreadGroup.class)
final class ThreadGroupPatch {
    @Alias
    private ThreadGroupPatch() {}

    @Alias
    private ThreadGroupPatch(Void unchecked, ThreadGroup parent, String name) {}

    /** The group "main", inside the group "system". */
    static ThreadGroup vm$createMain() {
        Object system = new ThreadGroupPatch();
        Object main = new ThreadGroupPatch(null, (ThreadGroup) system, "main");
        return (ThreadGroup) main;
    }
}
