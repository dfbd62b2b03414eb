package rebrew.legacy;

/** Netscape's way to ask for a privilege. Asking succeeds and grants nothing: the action itself is checked. */
public final class PrivilegeManager {
    public static final boolean ALLOWED = true;
    public static final boolean FORBIDDEN = false;

    private static final PrivilegeManager INSTANCE = new PrivilegeManager();

    private PrivilegeManager() {}

    public static PrivilegeManager getPrivilegeManager() {
        return INSTANCE;
    }

    public static void enablePrivilege(String target) {}

    public static void disablePrivilege(String target) {}

    public static void revertPrivilege(String target) {}

    public static void checkPrivilegeEnabled(String target) {}

    public static void checkPrivilegeGranted(String target) {}

    public static boolean isPrivilegeEnabled(String target) {
        return true;
    }

    public static Principal[] getMyPrincipals() {
        return new Principal[] {getSystemPrincipal()};
    }

    public static Principal getSystemPrincipal() {
        return new Principal();
    }

    public void enablePrivilege(Target target) {}

    public void enablePrivilege(Target target, Principal principal) {}

    public void enablePrivilege(Target target, Principal principal, Object data) {}

    public void disablePrivilege(Target target) {}

    public void revertPrivilege(Target target) {}

    public void checkPrivilegeEnabled(Target target) {}

    public void checkPrivilegeEnabled(Target target, Object data) {}

    public void checkPrivilegeGranted(Target target) {}
}
