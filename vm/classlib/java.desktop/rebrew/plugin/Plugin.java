package rebrew.plugin;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import rebrew.host.Descriptors;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;

/** Only the calling thread waits for a plug-in's download. sandbox/gate/plugins.ts describes the framing. */
public enum Plugin {
    COLOR("color   "),
    JPEG("jpeg    "),
    SHAPING("shaping "),
    WARP("warp    ");

    private static final int NEEDS_ATTACHMENT = 1;
    private static final int FAILED = 2;
    private static final int OUT_OF_MEMORY = 3;

    private final byte[] paddedName;

    Plugin(String paddedName) {
        this.paddedName = paddedName.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The answer is little-endian, and has an array. */
    public ByteBuffer call(Consumer<Values> request) throws PluginException {
        Values values = new Values();
        values.copy(paddedName, 0, paddedName.length);
        request.accept(values);
        try {
            return receive(Fault.check(SystemCalls.request(SystemCalls.PLUGIN, values.toPaddedBytes())));
        } catch (IOException failure) {
            throw new PluginException("The host did not run the " + this + " plug-in: " + failure.getMessage());
        }
    }

    public ByteBuffer call(Consumer<Values> request, Attachment attachment) throws PluginException {
        ByteBuffer answer = call(request.andThen(values -> attachment.addTo(values, false)));
        return answer != null ? answer : call(request.andThen(values -> attachment.addTo(values, true)));
    }

    private static ByteBuffer receive(int descriptor) throws IOException, PluginException {
        try {
            ByteBuffer head = read(descriptor, 2 * Integer.BYTES);
            int outcome = head.getInt();
            ByteBuffer body = read(descriptor, head.getInt());
            return switch (outcome) {
                case NEEDS_ATTACHMENT -> null;
                case FAILED -> throw new PluginException(new String(body.array(), StandardCharsets.UTF_8));
                case OUT_OF_MEMORY -> throw new OutOfMemoryError(new String(body.array(), StandardCharsets.UTF_8));
                default -> body;
            };
        } finally {
            SystemCalls.close(descriptor);
        }
    }

    private static ByteBuffer read(int descriptor, int size) throws IOException {
        byte[] bytes = new byte[size];
        for (int done = 0, count; done < size; done += count) {
            count = Descriptors.read(descriptor, bytes, done, size - done);
            if (count < 0) {
                throw new IOException("its answer is cut short");
            }
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
