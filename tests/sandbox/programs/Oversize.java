import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes an input of the kind and size that each argument names, and prints what becomes of it. */
public class Oversize extends ClassLoader {
    public static void main(String[] requests) {
        for (String request : requests) {
            int size = Integer.parseInt(request.split(" ")[1]);
            try {
                System.out.println(switch (request.split(" ")[0]) {
                    case "class" -> new Oversize().link(classWith(1, size << 20));
                    case "jumps" -> new Oversize().link(classWith(size, 0));
                    case "entry" -> loadFromJar(size);
                    default -> throw new IllegalArgumentException(request);
                });
            } catch (Exception | LinkageError refusal) {
                System.out.println(refusal.toString().replace('\n', ' '));
            }
        }
    }

    private Class<?> link(byte[] bytes) throws ClassNotFoundException {
        return Class.forName(defineClass(null, bytes, 0, bytes.length).getName(), true, this);
    }

    /** The verifier has to keep many variables for each jump. The padding is an attribute that means nothing. */
    private static byte[] classWith(int jumps, int padding) throws IOException {
        ByteArrayOutputStream start = new ByteArrayOutputStream();
        DataOutputStream file = new DataOutputStream(start);
        write(file, 0xcafe, 0xbabe, 0, 49, 8);
        for (String text : new String[] {"Big", "java/lang/Object", "run", "()V", "Code"}) {
            file.write(1);
            file.writeUTF(text);
        }
        file.write(new byte[] {7, 0, 1, 7, 0, 2});
        int length = 5 + 3 * jumps + 1;
        write(file, 0, 6, 7, 0, 0, 1, 8, 3, 4, 1, 5, 0, length + 12, 1, 16_000, 0, length);
        // iconst_0, then wide istore, then a goto to the next instruction for each jump, then return.
        file.write(3);
        write(file, 0xc436, 15_999);
        for (int jump = 0; jump < jumps; jump++) {
            file.write(new byte[] {(byte) 0xa7, 0, 3});
        }
        file.write(0xb1);
        write(file, 0, 0, 1, 3);
        file.writeInt(padding);
        return java.util.Arrays.copyOf(start.toByteArray(), start.size() + padding);
    }

    private static void write(DataOutputStream file, int... shorts) throws IOException {
        for (int value : shorts) {
            file.writeShort(value);
        }
    }

    /** Unless it is zero, the directory declares the entry to have this many megabytes. */
    private static Class<?> loadFromJar(int megabytes) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("Big.class"));
            zip.write(classWith(1, 0));
        }
        ByteBuffer jar = ByteBuffer.wrap(bytes.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        if (megabytes != 0) {
            jar.putInt(jar.getInt(jar.limit() - 6) + 24, megabytes << 20);
        }
        URL address = Files.write(Path.of(megabytes + ".jar"), jar.array()).toUri().toURL();
        return new URLClassLoader(new URL[] {address}).loadClass("Big");
    }
}
