// options: -Xmx32m
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** The kinds of reachability, finalizers and cleaners. */
public class References {
    static final Semaphore EVENTS = new Semaphore(0);
    static Object kept;
    static Object sink;

    static class Phoenix {
        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            kept = this;
            EVENTS.release();
        }
    }

    public static void main(String[] arguments) throws Exception {
        kept = new Object();
        WeakReference<Object> weak = new WeakReference<>(kept);
        System.gc();
        System.out.println("held: " + weak.refersTo(kept));

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        kept = new Phoenix();
        weak = new WeakReference<>(kept, queue);
        Reference<Object> phantom = new PhantomReference<>(kept, queue);
        kept = null;
        System.gc();
        EVENTS.acquire();
        System.out.println("weak first: " + (queue.remove() == weak) + ", risen: " + phantom.refersTo(kept));
        kept = null;
        Reference<?> next;
        do {
            System.gc();
            next = queue.remove(10);
        } while (next == null);
        System.out.println("then phantom: " + (next == phantom) + ", finalized once: " + (kept == null));

        Cleaner.create().register(new Object(), EVENTS::release);
        System.gc();
        EVENTS.acquire();

        weak = new WeakReference<>(new Object());
        while (!weak.refersTo(null)) {
            sink = new byte[100];
        }

        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int count = 0; count < 100; count++) {
            cache.add(new SoftReference<>(new byte[1 << 20]));
        }
        System.out.println("soft gave way: " + (cache.get(0).get() == null));

        weak = new WeakReference<>(new String("only " + cache.size()).intern());
        System.gc();
        System.out.println("interned: " + weak.get());
    }
}
