package jdk.internal.util;

import java.util.HashMap;
import java.util.Map;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The system properties. They are the same on every host, until the embedder says otherwise. */
@Patch(SystemProps.class)
public final class SystemPropsPatch {
    @Replace
    public static Map<String, String> initProperties() {
        Map<String, String> properties = new HashMap<>(128);
        vm$putPairs(properties,
                new String[] {
                        "file.encoding",
                        "UTF-8",
                        "file.separator",
                        "/",
                        "java.class.path",
                        "",
                        "java.home",
                        "/rebrew",
                        "java.io.tmpdir",
                        "/tmp",
                        "java.library.path",
                        "",
                        "java.vm.info",
                        "mixed mode",
                        "java.vm.name",
                        "Rebrew",
                        "java.vm.specification.name",
                        "Java Virtual Machine Specification",
                        "java.vm.specification.vendor",
                        "Oracle Corporation",
                        "java.vm.specification.version",
                        "17",
                        "java.vm.vendor",
                        "Rebrew",
                        "java.vm.version",
                        "17",
                        "jdk.debug",
                        "release",
                        "line.separator",
                        "\n",
                        "native.encoding",
                        "UTF-8",
                        "os.arch",
                        "wasm32",
                        "os.name",
                        "Linux",
                        "os.version",
                        "1.0",
                        "path.separator",
                        ":",
                        "sun.arch.data.model",
                        "32",
                        "sun.boot.library.path",
                        "/rebrew/lib",
                        "sun.cpu.endian",
                        "little",
                        "sun.io.unicode.encoding",
                        "UnicodeLittle",
                        "sun.java.launcher",
                        "SUN_STANDARD",
                        "sun.jnu.encoding",
                        "UTF-8",
                        "user.dir",
                        "/app",
                        "user.home",
                        "/home/user",
                        "user.language",
                        "en",
                        "user.name",
                        "user",
                });
        vm$putPairs(properties, vm$givenProperties());
        return properties;
    }

    private static void vm$putPairs(Map<String, String> properties, String[] pairs) {
        for (int index = 0; index < pairs.length; index += 2) {
            properties.put(pairs[index], pairs[index + 1]);
        }
    }

    public static native String[] vm$givenProperties();
}
