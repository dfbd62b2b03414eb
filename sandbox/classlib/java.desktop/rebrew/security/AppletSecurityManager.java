package rebrew.security;

import java.net.SocketPermission;
import java.net.URL;
import java.net.URLPermission;
import java.security.AccessControlException;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permission;
import java.security.PermissionCollection;
import java.security.Policy;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Objects;
import jdk.internal.loader.ClassLoaders;

/** Confines applets to SandboxPermissions and to their own threads, and says in each denial what would allow it. */
@SuppressWarnings("removal")
public final class AppletSecurityManager extends SecurityManager {
    private static final Permission MODIFY_THREAD = new RuntimePermission("modifyThread");
    private static final Permission MODIFY_THREAD_GROUP = new RuntimePermission("modifyThreadGroup");

    private static PermissionCollection sandbox;

    private AppletSecurityManager() {}

    public static void install(List<String> reachableHosts) {
        sandbox = new SandboxPermissions(reachableHosts);
        // Applets' domains hold their own permissions, so the policy is asked only about the JDK's other modules.
        Policy.setPolicy(new Policy() {
            @Override
            public boolean implies(ProtectionDomain domain, Permission permission) {
                return domain.getClassLoader() == ClassLoaders.platformClassLoader();
            }
        });
        System.setSecurityManager(new AppletSecurityManager());
    }

    public static ProtectionDomain sandboxFor(URL source) {
        return new ProtectionDomain(new CodeSource(source, (CodeSigner[]) null), sandbox);
    }

    @Override
    public void checkPermission(Permission permission) {
        try {
            super.checkPermission(permission);
        } catch (AccessControlException denial) {
            throw explained(denial);
        }
    }

    @Override
    public void checkPermission(Permission permission, Object context) {
        try {
            super.checkPermission(permission, context);
        } catch (AccessControlException denial) {
            throw explained(denial);
        }
    }

    private static AccessControlException explained(AccessControlException denial) {
        Permission permission = denial.getPermission();
        String advice = "no option allows an applet this";
        if (permission instanceof SocketPermission && !permission.getActions().contains("listen")) {
            advice = "the page can allow HTTP by adding \"" + permission.getName() + "\" to RebrewConfig.policy.net";
        } else if (permission instanceof URLPermission) {
            advice = "the page can allow it by adding the host to RebrewConfig.policy.net";
        }
        return new AccessControlException(denial.getMessage() + ": " + advice, permission);
    }

    @Override
    public void checkAccess(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        if (group != null && !isOwn(group)) {
            checkPermission(MODIFY_THREAD);
        }
    }

    @Override
    public void checkAccess(ThreadGroup group) {
        if (!isOwn(Objects.requireNonNull(group))) {
            checkPermission(MODIFY_THREAD_GROUP);
        }
    }

    private static boolean isOwn(ThreadGroup group) {
        Compartment compartment = Compartment.current();
        return compartment != null && compartment.parentOf(group);
    }

    /** ThreadDeath unwinds the caller without a report, as a real exit would never return to it. */
    @Override
    public void checkExit(int status) {
        Compartment compartment = Compartment.current();
        if (compartment != null) {
            compartment.exit();
            throw new ThreadDeath();
        }
        super.checkExit(status);
    }
}
