import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;

/** Exercises each class that execute.cpp sends, as a 16-bit length and that many bytes. */
public final class FuzzLoop {
    private FuzzLoop() {}

    public static void main(String[] arguments) throws IOException {
        DataInputStream input = new DataInputStream(new FileInputStream(FileDescriptor.in));
        while (true) {
            byte[] bytes = new byte[input.readUnsignedShort()];
            input.readFully(bytes);
            try {
                Exercise.run(bytes, 1);
            } catch (Throwable refusal) {
                // Any Java error is a right answer.
            }
        }
    }
}
