package rebrew.security;

import java.io.FilePermission;
import java.net.SocketPermission;
import java.net.URL;
import java.net.URLPermission;
import java.security.AccessControlException;
import java.security.AllPermission;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.Permission;
import java.security.PermissionCollection;
import java.security.Permissions;
import java.security.Policy;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Objects;
import java.util.PropertyPermission;
import jdk.internal.loader.ClassLoaders;
import rebrew.page.Page;

/**
 * Confines unsigned applets to SandboxPermissions and to their own threads, and says in each denial what would allow
 * it.
 */
@SuppressWarnings("removal")
public final class AppletSecurityManager extends SecurityManager {
    private static final Permission MODIFY_THREAD = new RuntimePermission("modifyThread");
    private static final Permission MODIFY_THREAD_GROUP = new RuntimePermission("modifyThreadGroup");

    private static PermissionCollection sandbox;

    private AppletSecurityManager() {}

    public static void install(List<String> reachableHosts) {
        sandbox = new SandboxPermissions(reachableHosts, Boolean.getBoolean("rebrew.files"));
        // Applets' domains hold their own permissions, so the policy is asked only about the JDK's other modules.
        Policy.setPolicy(new Policy() {
            @Override
            public boolean implies(ProtectionDomain domain, Permission permission) {
                return domain.getClassLoader() == ClassLoaders.platformClassLoader();
            }
        });
        System.setSecurityManager(new AppletSecurityManager());
    }

    /**
     * Signed code has every permission, which reaches only as far as the gate. There a connection still needs the
     * page's policy or the visitor's consent, for which the page is told the signer's name.
     */
    public static ProtectionDomain domainFor(URL source, CodeSigner[] signers) {
        PermissionCollection permissions = sandbox;
        if (signers != null) {
            permissions = new Permissions();
            permissions.add(new AllPermission());
            Page.send("signed", JarSignatures.nameOf(signers));
        }
        return new ProtectionDomain(new CodeSource(source, signers), permissions);
    }

    /** A signed applet may have removed the manager. */
    public static void checkPackage(String name) {
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            manager.checkPackageAccess(name);
        }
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
        String advice = "only a signed applet may do this";
        if (isNeverAllowed(permission)) {
            advice = "no option allows an applet this";
        } else if (permission instanceof FilePermission
                || permission instanceof PropertyPermission && SandboxPermissions.readsFolderProperty(permission)) {
            advice = "the page can allow private files by setting RebrewConfig.policy.files";
        } else if (permission instanceof SocketPermission) {
            advice = "the page can allow HTTP by adding \"" + permission.getName() + "\" to RebrewConfig.policy.net";
        } else if (permission instanceof URLPermission) {
            advice = "the page can allow it by adding the host to RebrewConfig.policy.net";
        }
        return new AccessControlException(denial.getMessage() + ": " + advice, permission);
    }

    private static boolean isNeverAllowed(Permission permission) {
        String actions = Objects.toString(permission.getActions(), "");
        return actions.contains("listen") || actions.contains("execute")
                || permission.getName().startsWith("loadLibrary.");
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

    /**
     * ThreadDeath unwinds the caller without a report, as a real exit would never return to it. Any caller but Runtime,
     * such as JFrame for EXIT_ON_CLOSE, only asks.
     */
    @Override
    public void checkExit(int status) {
        Compartment compartment = Compartment.current();
        if (compartment == null) {
            super.checkExit(status);
        } else if (getClassContext()[1] == Runtime.class) {
            compartment.exit();
            throw new ThreadDeath();
        }
    }
}
