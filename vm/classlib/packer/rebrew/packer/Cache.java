package rebrew.packer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;

/** Results of the slow steps, by a hash of their inputs. Builds that run at the same time may share the folder. */
record Cache(Path folder) {
    interface Step<Result> {
        Result run() throws IOException;
    }

    static String key(String step, Collection<Entry> inputs) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(step.getBytes(UTF_8));
            for (Entry input : inputs) {
                digest.update((input.module() + "/" + input.path()).getBytes(UTF_8));
                digest.update(ByteBuffer.allocate(8).putInt(input.size()).putInt(input.checksum()).array());
            }
            return HexFormat.of().formatHex(digest.digest(), 0, 12);
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }

    byte[] bytes(String key, Step<byte[]> step) throws IOException {
        Path file = folder.resolve(key);
        if (Files.exists(file)) {
            return Files.readAllBytes(file);
        }
        byte[] bytes = step.run();
        Path partial = Files.createDirectories(folder).resolve(key + "." + ProcessHandle.current().pid());
        Files.move(Files.write(partial, bytes), file, StandardCopyOption.ATOMIC_MOVE);
        return bytes;
    }

    List<Entry> entries(String key, Step<List<Entry>> step) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes(key, () -> encode(step.run()))));
        List<Entry> entries = new ArrayList<>();
        while (in.available() > 0) {
            entries.add(Entry.of(in.readUTF(), in.readUTF(), in.readNBytes(in.readInt())));
        }
        return entries;
    }

    private static byte[] encode(List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Entry entry : entries) {
            out.writeUTF(entry.module());
            out.writeUTF(entry.path());
            out.writeInt(entry.size());
            out.write(entry.bytes());
        }
        return bytes.toByteArray();
    }
}
