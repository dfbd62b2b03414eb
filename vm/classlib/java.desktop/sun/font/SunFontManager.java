package sun.font;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.swing.plaf.FontUIResource;
import rebrew.font.Typeface;
import sun.awt.AppContext;

/**
 * Finds fonts by name. The installed ones are the class library's three designs, which have the metrics of Arial,
 * Times New Roman and Courier New, under each name that programs use for them. Nothing is read until text is measured.
 */
public final class SunFontManager implements FontManagerForSGE {
    private static final class Family {
        final String name;
        final String design;
        final boolean logical;
        final Font2D[] styles = new Font2D[4];

        Family(String name, String design, boolean logical) {
            this.name = name;
            this.design = design;
            this.logical = logical;
        }

        String fullName(int style) {
            return name.concat((logical ? LOGICAL_SUFFIXES : SUFFIXES)[style]);
        }

        synchronized Font2D font(int style) {
            if (styles[style] == null) {
                styles[style] = new FaceFont(name, fullName(style), style, design.concat(FILE_SUFFIXES[style]));
            }
            return styles[style];
        }
    }

    // For each of Font's four styles.
    private static final String[] LOGICAL_SUFFIXES = {".plain", ".bold", ".italic", ".bolditalic"};
    private static final String[] SUFFIXES = {"", " Bold", " Italic", " Bold Italic"};
    private static final String[] FILE_SUFFIXES = {"-regular", "-bold", "-italic", "-bolditalic"};

    private static final SunFontManager INSTANCE = new SunFontManager();

    private final List<Family> families = new ArrayList<>();
    // By every name in lower case: a family's own, its other names, and the full names of its styles.
    private final Map<String, Family> byName = new HashMap<>();

    private SunFontManager() {
        install(new Family(Font.DIALOG, "sans", true), "default");
        install(new Family(Font.DIALOG_INPUT, "mono", true));
        install(new Family(Font.SANS_SERIF, "sans", true), "helvetica", "sans-serif", "liberation sans");
        install(new Family(Font.SERIF, "serif", true), "timesroman", "times roman", "times", "liberation serif");
        install(new Family(Font.MONOSPACED, "mono", true), "courier", "monospace", "liberation mono");
        install(new Family("Arial", "sans", false));
        install(new Family("Times New Roman", "serif", false), "georgia", "garamond", "palatino", "book antiqua",
                "bookman old style", "century schoolbook", "lucida bright", "ms serif", "new york");
        install(new Family("Courier New", "mono", false), "lucida console", "lucida sans typewriter", "andale mono",
                "consolas", "fixedsys", "monaco", "terminal");
    }

    private void install(Family family, String... otherNames) {
        families.add(family);
        byName.put(fold(family.name), family);
        for (String name : otherNames) {
            byName.put(name, family);
        }
        for (int style = 0; style < 4; style++) {
            byName.put(fold(family.fullName(style)), family);
        }
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public static SunFontManager getInstance() {
        return INSTANCE;
    }

    @Override
    public Font2D findFont2D(String name, int style, int fallback) {
        Family family = byName.get(fold(name));
        if (family != null) {
            int named = 3;
            while (named > 0 && !family.fullName(named).equalsIgnoreCase(name)) {
                named--;
            }
            return family.font((style | named) & 3);
        }
        Font2D best = null;
        for (Font2D font : registered()) {
            if (font.fullName.equalsIgnoreCase(name) && font.style != Font.PLAIN) {
                return font;
            }
            if (font.familyName.equalsIgnoreCase(name) && (best == null || fit(font, style) > fit(best, style))) {
                best = font;
            }
        }
        return best != null || fallback == NO_FALLBACK ? best : families.get(0).font(style & 3);
    }

    private static int fit(Font2D font, int style) {
        return font.canDoStyle(style) ? font.style : -1;
    }

    /** The fonts that this program, or this applet's code base, has registered. */
    private static Font2D[] registered() {
        AppContext context = AppContext.getAppContext();
        Object fonts = context == null ? null : context.get(SunFontManager.class);
        return fonts == null ? new Font2D[0] : (Font2D[]) fonts;
    }

    @Override
    public synchronized boolean registerFont(Font font) {
        Font2D added = FontUtilities.getFont2D(font);
        if (!FontAccess.getFontAccess().isCreatedFont(font) || byName.containsKey(fold(added.familyName))) {
            return false;
        }
        List<Font2D> fonts = new ArrayList<>(List.of(registered()));
        for (Font2D known : fonts) {
            if (known.fullName.equalsIgnoreCase(added.fullName)) {
                return false;
            }
        }
        fonts.add(added);
        AppContext.getAppContext().put(SunFontManager.class, fonts.toArray(new Font2D[0]));
        return true;
    }

    @Override
    public Font2D[] createFont2D(File file, int format, boolean all, boolean isCopy, CreatedFontTracker tracker)
            throws FontFormatException {
        byte[] bytes = read(file, isCopy);
        if (tracker != null) {
            tracker.subBytes(bytes.length);
        }
        if (format != Font.TRUETYPE_FONT) {
            throw new FontFormatException("Type 1 fonts are not supported");
        }
        Typeface first = Typeface.of(bytes, 0);
        Font2D[] fonts = new Font2D[all ? first.facesInFile() : 1];
        for (int index = 0; index < fonts.length; index++) {
            fonts[index] = new FaceFont(index == 0 ? first : Typeface.of(bytes, index));
        }
        return fonts;
    }

    /** Font has checked that the caller may read the file, unless it is Font's own temporary copy. */
    @SuppressWarnings("removal")
    private static byte[] read(File file, boolean isCopy) throws FontFormatException {
        PrivilegedExceptionAction<byte[]> action = () -> {
            try (InputStream input = new FileInputStream(file)) {
                return input.readAllBytes();
            } finally {
                if (isCopy) {
                    file.delete();
                }
            }
        };
        try {
            return AccessController.doPrivileged(action);
        } catch (PrivilegedActionException e) {
            throw new FontFormatException(e.getCause().toString());
        }
    }

    @Override
    public Font[] getAllInstalledFonts() {
        TreeMap<String, Font> fonts = new TreeMap<>();
        for (Family family : families) {
            for (int style = 0; style < 4; style++) {
                fonts.put(family.fullName(style), new Font(family.fullName(style), Font.PLAIN, 1));
            }
        }
        return fonts.values().toArray(new Font[0]);
    }

    @Override
    public String[] getInstalledFontFamilyNames(Locale locale) {
        TreeMap<String, String> names = new TreeMap<>();
        for (Family family : families) {
            names.put(fold(family.name), family.name);
        }
        return names.values().toArray(new String[0]);
    }

    @Override
    public Font[] getCreatedFonts() {
        Font2D[] faces = registered();
        Font[] fonts = new Font[faces.length];
        for (int index = 0; index < faces.length; index++) {
            fonts[index] = new Font(faces[index].fullName, Font.PLAIN, 1);
        }
        return fonts;
    }

    @Override
    public TreeMap<String, String> getCreatedFontFamilyNames() {
        TreeMap<String, String> names = new TreeMap<>();
        for (Font2D font : registered()) {
            names.put(fold(font.familyName), font.familyName);
        }
        return names;
    }

    @Override
    public Font2DHandle getNewComposite(String family, int style, Font2DHandle handle) {
        Font2D old = handle.font2D;
        return findFont2D(family == null ? old.familyName : family, style == -1 ? old.style : style, LOGICAL_FALLBACK)
                .handle;
    }

    @Override
    public void deRegisterBadFont(Font2D font) {
        font.handle.font2D = families.get(0).font(font.style);
    }

    /** How Nimbus asks for a logical font. */
    FontUIResource getFontConfigFUIR(String family, int style, int size) {
        return new FontUIResource(family, style, size);
    }

    // The logical fonts have one set of faces, so there is nothing to prefer and no other metrics.

    @Override
    public void preferLocaleFonts() {}

    @Override
    public void preferProportionalFonts() {}

    @Override
    public void useAlternateFontforJALocales() {}

    public boolean usingAlternateCompositeFonts() {
        return false;
    }

    public boolean usePlatformFontMetrics() {
        return false;
    }
}
