package rebrew.legacy;

/** A permission of Microsoft's VM. */
public final class PermissionID {
    public static final PermissionID CLIENTSTORE = new PermissionID("CLIENTSTORE");
    public static final PermissionID EXEC = new PermissionID("EXEC");
    public static final PermissionID FILEIO = new PermissionID("FILEIO");
    public static final PermissionID MULTIMEDIA = new PermissionID("MULTIMEDIA");
    public static final PermissionID NETIO = new PermissionID("NETIO");
    public static final PermissionID PRINTING = new PermissionID("PRINTING");
    public static final PermissionID PROPERTY = new PermissionID("PROPERTY");
    public static final PermissionID REFLECTION = new PermissionID("REFLECTION");
    public static final PermissionID REGISTRY = new PermissionID("REGISTRY");
    public static final PermissionID SECURITY = new PermissionID("SECURITY");
    public static final PermissionID SYSSTREAMS = new PermissionID("SYSSTREAMS");
    public static final PermissionID SYSTEM = new PermissionID("SYSTEM");
    public static final PermissionID THREAD = new PermissionID("THREAD");
    public static final PermissionID UI = new PermissionID("UI");
    public static final PermissionID USERFILEIO = new PermissionID("USERFILEIO");

    private final String name;

    PermissionID(String name) {
        this.name = name;
    }

    @Override
    public String toString() {
        return name;
    }
}
