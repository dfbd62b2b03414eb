package rebrew.bridge;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;

/** The values of JavaScript's that Java holds. It tells JavaScript of those that the collector has found unused. */
final class ScriptReferences {
    private static final class Held extends WeakReference<ScriptReference> {
        final int id;
        int timesReceived;

        Held(ScriptReference reference, ReferenceQueue<ScriptReference> queue) {
            super(reference, queue);
            id = reference.id;
        }
    }

    private final Endpoint endpoint;
    private final Map<Integer, Held> byId = new HashMap<>();
    private final ReferenceQueue<ScriptReference> unused = new ReferenceQueue<>();

    ScriptReferences(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    synchronized ScriptReference receive(int id, int shape) {
        Held held = byId.get(id);
        ScriptReference reference = held == null ? null : held.get();
        if (reference == null) {
            reference = new ScriptReference(endpoint, id, shape);
            Held renewed = new Held(reference, unused);
            // Once out of the map, the old one may never reach the queue.
            renewed.timesReceived = held == null ? 0 : held.timesReceived;
            byId.put(id, held = renewed);
        }
        held.timesReceived++;
        return reference;
    }

    void releaseUnused() {
        Held held = (Held) unused.poll();
        if (held == null) {
            return;
        }
        Writer message = new Writer(endpoint, Wire.RELEASE, 0);
        synchronized (this) {
            for (; held != null; held = (Held) unused.poll()) {
                if (byId.remove(held.id, held)) {
                    message.word(held.id).word(held.timesReceived);
                }
            }
        }
        message.post();
    }
}
