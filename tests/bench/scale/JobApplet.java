package scale;

import java.applet.Applet;
import java.awt.BorderLayout;
import java.awt.Frame;

/** Runs the job that its tag names. On desktop Java, `main` puts it in a window. */
@SuppressWarnings({"removal", "serial"})
public final class JobApplet extends Applet {
    static JobApplet shown;

    public JobApplet() {
        shown = this;
        setLayout(new BorderLayout());
    }

    @Override
    public void start() {
        if (getParameter("job") != null) {
            new Thread(this::runJob).start();
        }
    }

    private void runJob() {
        try {
            System.out.println(Job.time(getParameter("job"), getParameter("size")));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** This and the next are for scripts to call. */
    public int[] numbers(int[] numbers) {
        return numbers;
    }

    public String text(String text) {
        return text;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Frame frame = new Frame();
        frame.add(new JobApplet());
        frame.setSize(600, 400);
        frame.setVisible(true);
        Job.main(arguments);
    }
}
