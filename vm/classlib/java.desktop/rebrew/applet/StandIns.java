package rebrew.applet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.commons.ClassRemapper;
import jdk.internal.org.objectweb.asm.commons.Remapper;

/** The classes of rebrew.legacy, under the names that applets know them by. Other programs never see them. */
final class StandIns {
    private static final String FOLDER = "rebrew/legacy/";
    private static final int VERSION_OFFSET = 4;
    private static final List<String> NAMES = List.of("com.ms.security.PermissionID", "com.ms.security.PolicyEngine",
            "com.ms.security.SecurityExceptionEx", "com.sun.java.swing.plaf.nimbus.NimbusLookAndFeel",
            "javax.xml.bind.DatatypeConverter", "netscape.security.AppletSecurityException",
            "netscape.security.ForbiddenTargetException", "netscape.security.Principal",
            "netscape.security.PrivilegeManager", "netscape.security.Target", "rebrew.FirstNumbers",
            "sun.misc.BASE64Decoder", "sun.misc.BASE64Encoder", "sun.misc.CharacterDecoder",
            "sun.misc.CharacterEncoder");

    private StandIns() {}

    static boolean has(String name) {
        return NAMES.contains(name);
    }

    static byte[] classFile(String name) throws IOException {
        try (InputStream file = StandIns.class.getResourceAsStream("/" + ownName(name) + ".class")) {
            return Renaming.apply(file.readAllBytes());
        }
    }

    private static String ownName(String name) {
        return FOLDER + name.substring(name.lastIndexOf('.') + 1);
    }

    private static final class Renaming extends Remapper {
        static byte[] apply(byte[] classFile) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(classFile).accept(new ClassRemapper(writer, new Renaming()), 0);
            // The library keeps no stack maps, and this is the last version that is verified without them.
            return ByteBuffer.wrap(writer.toByteArray()).putInt(VERSION_OFFSET, Opcodes.V1_5).array();
        }

        @Override
        public String map(String internalName) {
            for (String name : NAMES) {
                if (ownName(name).equals(internalName)) {
                    return name.replace('.', '/');
                }
            }
            return internalName;
        }
    }
}
