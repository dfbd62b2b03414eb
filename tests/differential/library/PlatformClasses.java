import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compilers that know nothing of modules find the JDK's classes on the platform's class path. */
public class PlatformClasses {
    public static void main(String[] args) throws IOException {
        StandardLocation platform = StandardLocation.PLATFORM_CLASS_PATH;
        Set<String> names = new TreeSet<>();
        try (JavaFileManager files = ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null)) {
            for (JavaFileObject file :
                    files.list(platform, "java.lang.annotation", Set.of(JavaFileObject.Kind.CLASS), true)) {
                names.add(files.inferBinaryName(platform, file));
            }
        }
        System.out.println(names);
    }
}
