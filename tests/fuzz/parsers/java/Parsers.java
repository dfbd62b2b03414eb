import java.awt.Image;
import java.awt.Toolkit;
import java.awt.color.CMMException;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.ImageObserver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipFile;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.sampled.UnsupportedAudioFileException;

/** Uses each parser as the product does. */
final class Parsers {
    interface Reading {
        void read(byte[] input) throws Throwable;
    }

    /** With its documented errors. */
    record Parser(Reading reading, List<Class<?>> errors) {
        Parser(Reading reading, Class<?>... errors) {
            this(reading, List.of(errors));
        }
    }

    private Parsers() {}

    static Parser named(String name) {
        return switch (name) {
            case "cabinet", "jar", "signature" -> new Parser(Parsers::readArchive, IOException.class);
            case "repair" -> new Parser(input -> call("rebrew.applet.FirstJava", "adapt", (Object) input));
            case "outline" -> new Parser(Parsers::readOutline, IOException.class);
            case "types" -> new Parser(Parsers::declareTypes, IOException.class);
            case "sound" ->
                new Parser(input
                        -> call("rebrew.sound.Samples", "decode", (Object) input),
                        IOException.class, UnsupportedAudioFileException.class);
            case "tune" ->
                new Parser(input
                        -> create("rebrew.sound.Tune", input, 0),
                        IOException.class, InvalidMidiDataException.class);
            case "image" -> new Parser(Parsers::loadImage, IOException.class);
            case "jpeg" -> new Parser(Parsers::readJpeg, IOException.class);
            case "profile" -> new Parser(Parsers::useProfile, IllegalArgumentException.class, CMMException.class);
            default -> throw new IllegalArgumentException("There is no parser " + name);
        };
    }

    private static void readArchive(byte[] input) throws Throwable {
        URL url = new URL("http://site.test/a.jar");
        Object archive = create("rebrew.applet.Archive", url, call("rebrew.applet.Cabinet", "asZip", url, input));
        call(archive, "checkSignature");
        call(archive, "classPath");
        for (Object name : (List<?>) call(archive, "names")) {
            call(archive, "read", name);
            Object signers = call(archive, "signersOf", name);
            if (signers != null) {
                call("rebrew.security.JarSignatures", "nameOf", signers);
            }
        }
    }

    private static void readOutline(byte[] input) throws Throwable {
        Object outline;
        try {
            outline = create("rebrew.tools.ClassOutline", input, true);
        } catch (RuntimeException damaged) {
            throw new IOException(damaged);
        }
        for (String field : List.of("supertypes", "classes", "references")) {
            ((List<?>) outline.getClass().getField(field).get(outline)).forEach(Object::toString);
        }
    }

    private static void declareTypes(byte[] input) throws Throwable {
        Path file = Files.write(Files.createTempFile("rebrew-", ".jar"), input);
        try (ZipFile jar = new ZipFile(file.toFile())) {
            Object declarations = create("rebrew.tools.Declarations");
            call(declarations, "read", jar);
            call(declarations, "write");
        } finally {
            Files.delete(file);
        }
    }

    /** The observer must hear how it ended. The decoder's thread prints what it does not expect. */
    private static void loadImage(byte[] input) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed));
        int endings = ImageObserver.ALLBITS | ImageObserver.FRAMEBITS | ImageObserver.ERROR | ImageObserver.ABORT;
        CompletableFuture<Integer> ending = new CompletableFuture<>();
        Image image = Toolkit.getDefaultToolkit().createImage(input);
        ImageObserver observer =
                (same, flags, x, y, width, height) -> (flags & endings) == 0 || !ending.complete(flags);
        Toolkit.getDefaultToolkit().prepareImage(image, -1, -1, observer);
        boolean hasFailed = (ending.get() & ImageObserver.ERROR) != 0;
        // An image holds its observers weakly.
        Reference.reachabilityFence(observer);
        image.flush();
        if (printed.toString().contains("Uncaught error")) {
            throw new AssertionError(printed);
        } else if (hasFailed) {
            throw new IOException("The image has an error");
        }
    }

    private static void readJpeg(byte[] input) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
        try {
            reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(input)), true, true);
            reader.read(0);
        } finally {
            reader.dispose();
        }
    }

    private static void useProfile(byte[] input) {
        ICC_Profile profile = ICC_Profile.getInstance(input);
        profile.setData(ICC_Profile.icSigMediaWhitePointTag, profile.getData(ICC_Profile.icSigMediaWhitePointTag));
        new ICC_ColorSpace(profile).toRGB(new float[profile.getNumComponents()]);
    }

    private static Object create(String className, Object... values) throws Throwable {
        Constructor<?> constructor = Class.forName(className).getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        try {
            return constructor.newInstance(values);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** The receiver of a static method is its class's name. */
    private static Object call(Object receiver, String name, Object... values) throws Throwable {
        Class<?> type = receiver instanceof String className ? Class.forName(className) : receiver.getClass();
        Method method = Arrays.stream(type.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny().get();
        method.setAccessible(true);
        try {
            return method.invoke(receiver, values);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
