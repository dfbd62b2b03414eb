package sun.font;

import rebrew.font.Scaler;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Copies a glyph's coverage in one call instead of a byte at a time. */
@Patch(GlyphList.class)
final class GlyphListPatch {
    @Alias int glyphindex;

    // The current glyph's x, y, width, height and row length.
    @Alias int[] metrics;

    @Alias byte[] graybits;

    @Alias long[] images;

    @Replace
    byte[] getGrayBits() {
        int length = metrics[3] * metrics[4];
        if (graybits == null || graybits.length < length) {
            graybits = new byte[Math.max(length, 1024)];
        }
        Scaler.copyCoverage(images[glyphindex], graybits);
        return graybits;
    }
}
