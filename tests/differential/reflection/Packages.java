import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;

/** The list of packages holds those of the JDK's loaded classes, but not those of the boot loader's proxies. */
public class Packages {
    public static void main(String[] args) {
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
        List<String> names = Arrays.stream(Package.getPackages()).map(Package::getName).toList();
        for (String name : List.of("java.lang", "java.lang.reflect", proxy.getClass().getPackageName(), "")) {
            System.out.println(names.contains(name));
        }
        System.out.println(proxy.getClass().getPackage());
        System.out.println(String.class.getPackage() + " " + String.class.getPackage().isSealed());
    }
}
