package rebrew.bridge;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The Java objects that JavaScript holds, and the classes that it has been told about. */
final class Handles {
    private final Endpoint endpoint;
    private final List<Handle> byId = new ArrayList<>();
    private final Deque<Integer> freeIds = new ArrayDeque<>();
    /** The key of a class's static side is its Members. */
    private final Map<Object, Handle> byIdentity = new IdentityHashMap<>();
    private final Map<Class<?>, Members> instanceSides = new IdentityHashMap<>();
    private final Map<Class<?>, Members> staticSides = new IdentityHashMap<>();

    Handles(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    synchronized Handle get(int id) {
        return byId.get(id);
    }

    synchronized Handle export(Object value, boolean isStatic) {
        Members members = membersOf(isStatic ? (Class<?>) value : value.getClass(), isStatic);
        Object key = isStatic ? members : value;
        Handle handle = byIdentity.get(key);
        if (handle == null) {
            if (freeIds.isEmpty()) {
                freeIds.push(byId.size());
                byId.add(null);
            }
            handle = new Handle(freeIds.pop(), value, members);
            byId.set(handle.id, handle);
            byIdentity.put(key, handle);
        }
        handle.timesSent++;
        return handle;
    }

    synchronized void release(int id, int times) {
        Handle handle = byId.get(id);
        handle.timesSent -= times;
        if (handle.timesSent == 0) {
            byIdentity.remove(handle.members.isStatic ? handle.members : handle.value);
            byId.set(id, null);
            freeIds.push(id);
        }
    }

    /** The description is posted under the lock, so no thread's message can name the class ahead of it. */
    private Members membersOf(Class<?> type, boolean isStatic) {
        Map<Class<?>, Members> known = isStatic ? staticSides : instanceSides;
        Members members = known.get(type);
        if (members == null) {
            members = new Members(instanceSides.size() + staticSides.size(), type, isStatic);
            members.describe(new Writer(endpoint, Wire.DESCRIBE, members.id)).post();
            known.put(type, members);
        }
        return members;
    }
}
