package rebrew.legacy;

/** Microsoft's way to ask for a permission. Asking succeeds and grants nothing: the action itself is checked. */
public final class PolicyEngine {
    private PolicyEngine() {}

    public static void assertPermission(PermissionID permission) {}

    public static void denyPermission(PermissionID permission) {}

    public static void revertPermission(PermissionID permission) {}

    public static void checkPermission(PermissionID permission) {}

    public static void checkCallersPermission(PermissionID permission, Class<?>[] skipped) {}

    public static void checkForAllPermissions() {}

    public static void checkCallerForAllPermissions(Class<?>[] skipped) {}

    public static PermissionID permissionNameToID(String name) {
        return new PermissionID(name);
    }
}
