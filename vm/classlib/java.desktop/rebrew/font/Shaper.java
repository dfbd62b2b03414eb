package rebrew.font;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import rebrew.plugin.Plugin;
import rebrew.plugin.PluginException;
import rebrew.plugin.Values;

/** Chooses and places the glyphs of a run of text in one face, by the face's OpenType tables. */
public final class Shaper {
    /**
     * Lengths are fractions of an em.
     *
     * @param character the index in the text of the first that it shows
     * @param adjustment how much of the advance is not the glyph's own width
     */
    public record Glyph(int code, int character, float advance, float adjustment, float x, float y) {}

    /** The characters from {@code start} up to {@code end}, whose neighbours lie from {@code min} up to {@code max}. */
    public record Run(char[] text, int min, int start, int end, int max, boolean rightToLeft) {}

    private static final int GLYPH_BYTES = 24;
    // As far as HarfBuzz looks, were each character a surrogate pair.
    private static final int CONTEXT_LENGTH = 10;

    private Shaper() {}

    /** From left to right. */
    public static Glyph[] shape(Typeface face, Run run, boolean kerning, boolean ligatures) throws PluginException {
        int first = Math.max(run.min, run.start - CONTEXT_LENGTH);
        int last = Math.min(run.max, run.end + CONTEXT_LENGTH);
        Consumer<Values> request = values -> {
            values.addArray(run.text, first * Character.BYTES, (last - first) * Character.BYTES);
            values.add(run.start - first, run.end - run.start).add(run.rightToLeft).add(kerning).add(ligatures);
        };
        ByteBuffer answer = Plugin.SHAPING.call(request, face.attachment());
        Glyph[] glyphs = new Glyph[answer.remaining() / GLYPH_BYTES];
        for (int index = 0; index < glyphs.length; index++) {
            glyphs[index] = new Glyph(answer.getInt(), first + answer.getInt(), answer.getFloat(), answer.getFloat(),
                    answer.getFloat(), answer.getFloat());
        }
        return glyphs;
    }
}
