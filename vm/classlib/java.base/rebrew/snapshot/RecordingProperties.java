package rebrew.snapshot;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** The system properties of a VM that is heading for a snapshot. They note which of them are read. */
@SuppressWarnings("serial")
public final class RecordingProperties extends Properties {
    private final Map<String, String> given;
    private final Map<String, String> read = new HashMap<>();

    /** @param fixed the names of properties that start-up sets itself, whatever it is given */
    public RecordingProperties(Properties properties, Map<String, String> given, Collection<String> fixed) {
        this.given = new HashMap<>(given);
        putAll(properties);
        for (String name : fixed) {
            note(name);
        }
        // These reach their readers by way of VM.getSavedProperty.
        for (String name : new String[] {"java.lang.Integer.IntegerCache.high", "java.util.secureRandomSeed",
                     "jdk.boot.class.path.append", "sun.java.launcher.diag", "sun.nio.MaxDirectMemorySize",
                     "sun.nio.PageAlignDirectMemory"}) {
            note(name);
        }
    }

    @Override
    public String getProperty(String name) {
        note(name);
        return super.getProperty(name);
    }

    /** How the module system reads its options. */
    @Override
    public synchronized Object remove(Object name) {
        note((String) name);
        return super.remove(name);
    }

    private synchronized void note(String name) {
        if (!isReadAgainOnResuming(name)) {
            read.put(name, given.get(name));
        }
    }

    private static boolean isReadAgainOnResuming(String name) {
        return name.equals("java.class.path") || name.equals("rebrew.files")
                || name.startsWith("user.") && !name.equals("user.home") && !name.equals("user.name")
                && !name.equals("user.timezone");
    }

    /** The properties that were read, each as NAME=VALUE or, if it had none, NAME, and each ended by a zero. */
    String finish() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, String> property : read.entrySet()) {
            text.append(property.getKey());
            if (property.getValue() != null) {
                text.append('=').append(property.getValue());
            }
            text.append('\0');
        }
        return text.toString();
    }
}
