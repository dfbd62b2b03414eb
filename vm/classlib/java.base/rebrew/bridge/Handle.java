package rebrew.bridge;

/** A Java object that JavaScript holds. For a class's static side, the value is the Class. */
final class Handle {
    final int id;
    final Object value;
    final Members members;
    /** How often it has been sent and not yet given back. A release may cross a message that names it again. */
    int timesSent;

    Handle(int id, Object value, Members members) {
        this.id = id;
        this.value = value;
        this.members = members;
    }
}
