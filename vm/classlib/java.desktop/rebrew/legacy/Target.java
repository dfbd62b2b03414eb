package rebrew.legacy;

/** A privilege of Netscape's, such as UniversalConnect. */
public class Target {
    private final String name;

    public Target(String name) {
        this.name = name;
    }

    public static Target findTarget(String name) {
        return new Target(name);
    }

    public static Target findTarget(String name, Principal principal) {
        return new Target(name);
    }

    public String getName() {
        return name;
    }
}
