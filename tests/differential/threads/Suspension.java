/** A suspended thread that wants a monitor does not keep it from others, and a stopped one lets go of its own. */
public class Suspension {
    static final Object LOCK = new Object();

    static volatile boolean holding;

    public static void main(String[] args) throws Exception {
        Thread first;
        Thread second;
        synchronized (LOCK) {
            first = startBlocked("first");
            first.suspend();
            second = startBlocked("second");
        }
        second.join();
        System.out.println("first is alive: " + first.isAlive());
        first.resume();
        first.join();

        Thread holder = new Thread(Suspension::holdForEver);
        holder.start();
        while (!holding) {
            Thread.sleep(1);
        }
        holder.suspend();
        Thread waiting = startBlocked("after the stop");
        holder.stop();
        holder.resume();
        waiting.join();
    }

    static void holdForEver() {
        synchronized (LOCK) {
            while (true) {
                holding = true;
            }
        }
    }

    static void enter(String name) {
        synchronized (LOCK) {
            System.out.println(name + " entered");
        }
    }

    static Thread startBlocked(String name) throws InterruptedException {
        Thread thread = new Thread(() -> enter(name));
        thread.start();
        while (thread.getState() != Thread.State.BLOCKED) {
            Thread.sleep(1);
        }
        return thread;
    }
}
