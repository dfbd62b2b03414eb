package rebrew.applet;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import rebrew.page.Page;

/** Standard output or error, sent to the page a line at a time with the applet that wrote it. */
final class Console extends OutputStream {
    private static final int LONGEST_LINE = 1 << 16;
    /** Stands for the VM as a whole, in place of an applet's id. */
    private static final int NO_APPLET = 0;

    private final boolean isError;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    private Console(boolean isError) {
        this.isError = isError;
    }

    static PrintStream stream(boolean isError) {
        return new PrintStream(new Console(isError), false, StandardCharsets.UTF_8);
    }

    /** Logs an exception and its stack trace as one entry. */
    static void report(String prefix, Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        send(true, prefix + trace.toString().stripTrailing());
    }

    private static void send(boolean isError, String text) {
        AppletRun run = Ownership.current();
        Page.send("console", run == null ? NO_APPLET : run.tag.id(), isError, text);
    }

    @Override
    public synchronized void write(int value) {
        if (value != '\n') {
            line.write(value);
        }
        if (value == '\n' || line.size() == LONGEST_LINE) {
            send(isError, line.toString(StandardCharsets.UTF_8));
            line.reset();
        }
    }
}
