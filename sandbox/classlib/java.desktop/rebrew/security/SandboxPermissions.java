package rebrew.security;

import java.awt.AWTPermission;
import java.io.FilePermission;
import java.net.MalformedURLException;
import java.net.SocketPermission;
import java.net.URL;
import java.net.URLPermission;
import java.security.Permission;
import java.security.PermissionCollection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.PropertyPermission;
import java.util.Set;
import rebrew.host.PickedFiles;

/** What the plug-in let an unsigned applet do. */
@SuppressWarnings("serial")
final class SandboxPermissions extends PermissionCollection {
    private static final Set<String> READABLE_PROPERTIES =
            Set.of("java.version", "java.vendor", "java.vendor.url", "java.class.version", "os.name", "os.version",
                    "os.arch", "file.separator", "path.separator", "line.separator", "java.specification.version",
                    "java.specification.vendor", "java.specification.name", "java.vm.specification.version",
                    "java.vm.specification.vendor", "java.vm.specification.name", "java.vm.version", "java.vm.vendor",
                    "java.vm.name", "javaplugin.version", "browser", "browser.version", "browser.vendor", "http.agent");
    private static final Set<String> FOLDER_PROPERTIES = Set.of("user.home", "user.dir", "java.io.tmpdir");

    /** Each is HOST or HOST:PORT, in lower case. */
    private final List<String> reachableHosts;
    /** The page has granted the VM's own files. Those of the host are beyond the gate in any case. */
    private final boolean hasFiles;
    /** Those that the tag's java_arguments have set. No name holds an equals sign. */
    private final List<String> givenProperties = List.of(System.getProperty("rebrew.readable", "").split("="));

    SandboxPermissions(List<String> reachableHosts, boolean hasFiles) {
        this.reachableHosts = reachableHosts;
        this.hasFiles = hasFiles;
        setReadOnly();
    }

    static boolean readsFolderProperty(Permission property) {
        return property.getActions().equals("read") && FOLDER_PROPERTIES.contains(property.getName());
    }

    private boolean isReadable(String property) {
        return READABLE_PROPERTIES.contains(property) || givenProperties.contains(property)
                || property.startsWith("jnlp.") || property.startsWith("javaws.") || property.startsWith("javapi.");
    }

    @Override
    public boolean implies(Permission permission) {
        String name = permission.getName();
        if (permission instanceof PropertyPermission) {
            return permission.getActions().equals("read") && isReadable(name)
                    || hasFiles && readsFolderProperty(permission);
        }
        if (permission instanceof FilePermission) {
            return (hasFiles || PickedFiles.contains(name)) && !permission.getActions().contains("execute");
        }
        if (permission instanceof SocketPermission) {
            return mayConnect(name, permission.getActions());
        }
        if (permission instanceof URLPermission) {
            return mayFetch(name);
        }
        if (permission instanceof AWTPermission) {
            return name.equals("accessClipboard") || name.equals("accessEventQueue");
        }
        return permission instanceof RuntimePermission && name.equals("stopThread");
    }

    /** Compares names as text, where SocketPermission.implies would look them up. */
    private boolean mayConnect(String name, String actions) {
        String endpoint = name.toLowerCase(Locale.ROOT);
        if (actions.equals("resolve")) {
            return reachableHosts.stream().anyMatch(reachable -> hostOf(reachable).equals(hostOf(endpoint)));
        }
        return actions.equals("connect,resolve")
                && (reachableHosts.contains(endpoint) || reachableHosts.contains(hostOf(endpoint)));
    }

    private boolean mayFetch(String address) {
        try {
            URL url = new URL(address);
            int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
            return mayConnect(url.getHost() + ":" + port, "connect,resolve");
        } catch (MalformedURLException pattern) {
            return false;
        }
    }

    private static String hostOf(String endpoint) {
        int colon = endpoint.lastIndexOf(':');
        return colon > endpoint.lastIndexOf(']') ? endpoint.substring(0, colon) : endpoint;
    }

    @Override
    public void add(Permission permission) {
        throw new SecurityException("The sandbox's permissions cannot be changed");
    }

    /** The permissions are rules here, and not objects that could be listed. */
    @Override
    public Enumeration<Permission> elements() {
        return Collections.emptyEnumeration();
    }
}
