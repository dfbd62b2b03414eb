import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** java.util.zip, on arrays and direct buffers, and the three ways to read an archive. */
public class Compression {
    public static void main(String[] arguments) throws Exception {
        byte[] data = new byte[50_000];
        Random random = new Random(7);
        for (int index = 0; index < data.length; index++) {
            data[index] = (byte) ('a' + random.nextInt(6));
        }
        for (Checksum checksum : new Checksum[] {new CRC32(), new Adler32()}) {
            checksum.update(255);
            checksum.update(data, 3, 1000);
            checksum.update(new byte[0]);
            checksum.update(buffer(true, data.length).put(data).position(5));
            System.out.println(checksum.getValue());
        }
        for (int kinds = 0; kinds < 4; kinds++) {
            roundTrip(data, kinds / 2 == 0, kinds % 2 == 0);
        }

        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(data);
        }
        byte[] unpacked = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes();
        System.out.println(Arrays.equals(data, unpacked));

        Inflater inflater = new Inflater();
        inflater.setInput(data);
        try {
            inflater.inflate(new byte[10]);
        } catch (DataFormatException e) {
            System.out.println(e + " " + inflater.getBytesRead());
        }
        readArchive();
    }

    static ByteBuffer buffer(boolean isDirect, int size) {
        return isDirect ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
    }

    static void roundTrip(byte[] data, boolean plainIsDirect, boolean packedIsDirect) throws DataFormatException {
        Deflater deflater = new Deflater();
        deflater.setDictionary(data, 0, 100);
        deflater.setLevel(Deflater.BEST_COMPRESSION);
        deflater.setInput(buffer(plainIsDirect, data.length).put(data).flip());
        deflater.finish();
        ByteBuffer packed = buffer(packedIsDirect, data.length);
        while (!deflater.finished()) {
            deflater.deflate(packed);
        }
        deflater.end();

        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        ByteBuffer plain = buffer(plainIsDirect, data.length + 1);
        System.out.print(inflater.inflate(plain) + " " + inflater.needsDictionary() + " " + inflater.getAdler() + " ");
        inflater.setDictionary(buffer(plainIsDirect, 100).put(data, 0, 100).flip());
        inflater.inflate(plain);
        System.out.println(inflater.finished() + " " + plain.flip().equals(ByteBuffer.wrap(data)));
    }

    static void readArchive() throws IOException {
        Path archive = Files.createTempFile("archive", ".jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(archive))) {
            out.putNextEntry(new ZipEntry("a/note.txt"));
            out.write("inside".getBytes());
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {archive.toUri().toURL()});
                FileSystem tree = FileSystems.newFileSystem(archive)) {
            System.out.println(new String(loader.getResourceAsStream("a/note.txt").readAllBytes()));
            System.out.println(loader.getResource("a/note.txt").openConnection().getContentLength());
            System.out.println(Files.readString(tree.getPath("a", "note.txt")));
        }
        Files.delete(archive);
    }
}
