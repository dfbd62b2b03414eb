package rebrew.applet;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import rebrew.net.MissingFiles;

/** What an applet has looked for in vain. That is the usual cause when it fails, and its exception seldom names it. */
final class Clues {
    private static final int MOST_PARAMETERS = 100;

    private final AppletClassLoader loader;
    private final CopyOnWriteArrayList<String> absentParameters = new CopyOnWriteArrayList<>();
    /** The parameter that the applet asked for last, unless the tag has it. */
    private volatile String lastIfAbsent;

    Clues(AppletClassLoader loader) {
        this.loader = loader;
    }

    void noteParameter(String name, boolean isGiven) {
        lastIfAbsent = isGiven ? null : name;
        if (!isGiven && absentParameters.size() < MOST_PARAMETERS) {
            absentParameters.addIfAbsent(name);
        }
    }

    /** The exception, followed by what may have led to it. */
    String explain(Throwable failure) {
        StringBuilder text = new StringBuilder(failure.toString());
        if (failure.getCause() != null) {
            text.append(", caused by ").append(failure.getCause());
        }
        String parameter = lastIfAbsent;
        if (parameter != null && mayComeFromNull(failure)) {
            text.append(". Its tag does not give the parameter \"").append(parameter).append('"');
        }
        String files = missingFiles();
        return files.isEmpty() ? text.toString() : text.append(". ").append(files).toString();
    }

    private static boolean mayComeFromNull(Throwable failure) {
        return failure instanceof NullPointerException
                || failure instanceof NumberFormatException && String.valueOf(failure.getMessage()).contains("null");
    }

    /** Empty if none is. */
    String missingFiles() {
        StringBuilder text = new StringBuilder(String.join("; ", loader.archiveFaults()));
        if (MissingFiles.latest() != null) {
            text.append(text.isEmpty() ? "" : ". ").append("The server does not have ").append(MissingFiles.latest());
        }
        return text.toString();
    }

    /** In the order in which the applet asked for them. */
    List<String> absentParameters() {
        return List.copyOf(absentParameters);
    }
}
