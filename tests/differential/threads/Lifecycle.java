import java.util.concurrent.locks.LockSupport;

/** States, interrupts, stop and suspend, daemons, and the order of things at exit. */
@SuppressWarnings({"deprecation", "removal"})
public class Lifecycle {
    interface Blocking {
        void run() throws Exception;
    }

    static volatile long spins;

    public static void main(String[] arguments) throws Exception {
        Object lock = new Object();
        Blocking waits = () -> {synchronized (lock){lock.wait();
    }
};
Blocking spinning = () -> {
    while (true) {
        spins++;
    }
};
end(start(() -> Thread.sleep(100_000), Thread.State.TIMED_WAITING), Thread::interrupt);
end(start(waits, Thread.State.WAITING), Thread::interrupt);
end(start(LockSupport::park, Thread.State.WAITING), Thread::interrupt);
end(start(() -> Thread.sleep(100_000), Thread.State.TIMED_WAITING), Thread::stop);
end(start(waits, Thread.State.WAITING), Thread::stop);

Thread busy = start(spinning, Thread.State.RUNNABLE);
while (spins == 0) {
    Thread.sleep(1);
}
busy.suspend();
Thread.sleep(20);
long before = spins;
Thread.sleep(20);
System.out.println("still while suspended: " + (spins == before));
busy.resume();
while (spins == before) {
    Thread.sleep(1);
}
end(busy, Thread::stop);

Thread blocked;
synchronized (lock) {
    blocked = start(waits, Thread.State.BLOCKED);
    System.out.println(blocked.getStackTrace()[0].getMethodName().startsWith("lambda$main"));
}
end(blocked, Thread::interrupt);

Thread daemon = new Thread(() -> run(spinning));
daemon.setDaemon(true);
daemon.start();
Thread main = Thread.currentThread();
System.out.println(main + " in " + main.getThreadGroup().getParent());
new Thread(() -> run(() -> {
    main.join();
    System.out.println("main is " + main.getState());
})).start();
Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
main.setUncaughtExceptionHandler((thread, uncaught) -> System.out.println("uncaught " + uncaught));
throw new IllegalStateException("the exit code is 1");
}

static Thread start(Blocking body, Thread.State awaited) throws Exception {
    Thread thread = new Thread(() -> run(body));
    thread.start();
    while (thread.getState() != awaited) {
        Thread.sleep(1);
    }
    return thread;
}

static void run(Blocking body) {
    try {
        body.run();
        System.out.println("returned, interrupted: " + Thread.interrupted());
    } catch (Exception | ThreadDeath ending) {
        System.out.println(ending);
    }
}

static void end(Thread thread, java.util.function.Consumer<Thread> how) throws Exception {
    how.accept(thread);
    thread.join();
    System.out.println(thread.getState() + " " + thread.isAlive());
}
}
