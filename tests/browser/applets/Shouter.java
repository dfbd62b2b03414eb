import java.applet.Applet;
import java.awt.Event;
import java.awt.FileDialog;
import java.awt.Frame;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** On a click, opens a file and saves it in capitals. */
@SuppressWarnings("deprecation")
public class Shouter extends Applet {
    private File ask(String title, int mode) {
        FileDialog dialog = new FileDialog((Frame) getParent(), title, mode);
        dialog.setFile("loud.txt");
        dialog.setVisible(true);
        return dialog.getFile() == null ? null : new File(dialog.getDirectory() + dialog.getFile());
    }

    @Override
    public boolean mouseUp(Event event, int x, int y) {
        File source = ask("Read", FileDialog.LOAD);
        if (source == null) {
            System.out.println("cancelled");
            return true;
        }
        try {
            if ("copy".equals(getParameter("way"))) {
                Files.copy(source.toPath(), ask("Write", FileDialog.SAVE).toPath());
                return true;
            }
            if ("rename".equals(getParameter("way"))) {
                return source.renameTo(ask("Write", FileDialog.SAVE));
            }
            String text = new String(Files.readAllBytes(source.toPath()));
            Files.write(ask("Write", FileDialog.SAVE).toPath(), (source.getName() + text).toUpperCase().getBytes());
            new File(source.getParent(), "..").list();
        } catch (IOException | SecurityException failure) {
            System.out.println(failure.getClass().getSimpleName());
        }
        return true;
    }
}
