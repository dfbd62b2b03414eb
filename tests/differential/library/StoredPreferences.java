// options: -Djava.util.prefs.userRoot=preferences
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.prefs.Preferences;

/** Preferences reach their file when flushed. */
public class StoredPreferences {
    public static void main(String[] args) throws Exception {
        Preferences node = Preferences.userRoot().node("game");
        node.putInt("score", 120);
        node.flush();
        System.out.println(Files.readString(Path.of("preferences/.java/.userPrefs/game/prefs.xml")));
        node.removeNode();
        Preferences.userRoot().flush();
        System.out.println(Preferences.userRoot().nodeExists("game"));
    }
}
