package rebrew.security;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The threads of applets that trust each other. They may control no other thread, and exiting ends only them. */
public abstract class Compartment extends ThreadGroup {
    private static final List<WeakReference<Compartment>> all = new CopyOnWriteArrayList<>();

    protected Compartment(String name) {
        super(name);
        all.removeIf(reference -> reference.get() == null);
        all.add(new WeakReference<>(this));
    }

    /** Null on the toolkit's own threads. Climbing with getParent would ask the security manager, which asks this. */
    public static Compartment current() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        for (WeakReference<Compartment> reference : all) {
            Compartment compartment = reference.get();
            if (compartment != null && compartment.parentOf(group)) {
                return compartment;
            }
        }
        return null;
    }

    /** Called in place of ending the VM. */
    protected abstract void exit();
}
