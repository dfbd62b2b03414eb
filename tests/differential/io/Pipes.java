import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

public class Pipes {
    public static void main(String[] args) throws Exception {
        Pipe stream = Pipe.open();
        byte[] sent = new byte[300_000];
        new Random(1).nextBytes(sent);
        FutureTask<Object> writer = start(() -> {
            try (Pipe.SinkChannel sink = stream.sink()) {
                return sink.write(ByteBuffer.wrap(sent));
            }
        });
        System.out.println(Arrays.equals(sent, Channels.newInputStream(stream.source()).readAllBytes()));
        System.out.println(writer.get());

        Pipe pipe = Pipe.open();
        System.out.println(pipe.source().read(ByteBuffer.allocate(0)));
        pipe.source().configureBlocking(false);
        System.out.println(pipe.source().read(ByteBuffer.allocate(1)));
        ByteBuffer[] parts = {ByteBuffer.wrap(sent, 0, 2), ByteBuffer.wrap(sent, 2, 3), ByteBuffer.wrap(sent, 5, 4)};
        System.out.println(pipe.sink().write(parts, 1, 2));
        ByteBuffer[] targets = {ByteBuffer.allocateDirect(5), ByteBuffer.allocate(5)};
        System.out.println(pipe.source().read(targets) + " " + targets[0].get(0) + " " + targets[1]);
        System.out.println(outcome(() -> pipe.source().read(ByteBuffer.allocate(1).asReadOnlyBuffer())));
        pipe.source().close();
        System.out.println(outcome(() -> pipe.sink().write(ByteBuffer.allocate(1))));
        System.out.println(outcome(() -> pipe.source().read(ByteBuffer.allocate(1))));

        Pipe silent = Pipe.open();
        FutureTask<Object> reader = new FutureTask<>(() -> outcome(() -> silent.source().read(ByteBuffer.allocate(1))));
        Thread thread = new Thread(reader);
        thread.start();
        Thread.yield();
        thread.interrupt();
        System.out.println(reader.get() + " " + silent.source().isOpen());
    }

    static FutureTask<Object> start(Callable<Object> work) {
        FutureTask<Object> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    static Object outcome(Callable<Object> work) throws Exception {
        try {
            return work.call();
        } catch (IOException | IllegalArgumentException failure) {
            return failure;
        }
    }
}
