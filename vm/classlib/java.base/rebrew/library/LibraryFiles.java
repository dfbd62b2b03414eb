package rebrew.library;

import java.util.ArrayList;
import java.util.List;

/** The files of the class library's modules. Paths have no leading slash. Nothing here checks permissions. */
public final class LibraryFiles {
    private LibraryFiles() {}

    public static native String[] modules();

    public static native boolean contains(String module, String path);

    /**
     * Returns the file's bytes, or null if there is no such file. Only the calling thread waits for a download.
     *
     * @throws InternalError if the download fails: class loaders would report an IOException as a missing class
     */
    public static native byte[] read(String module, String path);

    /** The names in a folder, where "" is the root. A folder's name ends in a slash. Empty for no such folder. */
    public static native String[] list(String module, String folder);

    /** The path of every file and folder in the module. A folder's ends in a slash. */
    public static List<String> walk(String module) {
        List<String> paths = new ArrayList<>(List.of(list(module, "")));
        for (int next = 0; next < paths.size(); next++) {
            String path = paths.get(next);
            if (path.endsWith("/")) {
                for (String name : list(module, path.substring(0, path.length() - 1))) {
                    paths.add(path + name);
                }
            }
        }
        return paths;
    }
}
