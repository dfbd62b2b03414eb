import java.applet.Applet;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;

/** Does with files what the parameter "steps" lists, such as "write a.txt text", and prints each outcome. */
public class Keeper extends Applet {
    private OutputStream unfinished;

    @Override
    public void init() {
        for (String step : getParameter("steps").split(", ")) {
            try {
                System.out.println(step + ": " + perform(step.split(" ")));
            } catch (IOException | SecurityException failure) {
                System.out.println(step + ": " + failure);
            }
        }
    }

    private Object perform(String[] words) throws IOException {
        File file = new File(words[1]);
        switch (words[0]) {
        case "read": return new String(Files.readAllBytes(file.toPath()), "UTF-8");
        case "list": return Arrays.toString(new File(System.getProperty("user.home"), words[1]).list());
        case "folder": return file.mkdirs();
        case "move": return file.renameTo(new File(words[2]));
        case "write":
            OutputStream stream = new FileOutputStream(file);
            stream.write(words[2].getBytes("UTF-8"));
            stream.close();
            return "ok";
        case "sync":
            FileOutputStream synced = new FileOutputStream(file);
            synced.write(words[2].getBytes("UTF-8"));
            synced.getFD().sync();
            unfinished = synced;
            return "ok";
        default:
            unfinished = new FileOutputStream(file);
            unfinished.write(words[2].getBytes("UTF-8"));
            return "left open";
        }
    }
}
