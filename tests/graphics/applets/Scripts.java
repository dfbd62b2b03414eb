import java.applet.Applet;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.text.Bidi;
import java.util.Arrays;

/** Draws each line of a parameter, thirty pixels apart, and prints its glyphs' codes from left to right. */
@SuppressWarnings({"removal", "serial"})
public class Scripts extends Applet {
    private String[] lines;

    @Override
    public void init() {
        lines = getParameter("lines").split(",");
        setBackground(Color.WHITE);
        setFont(Font.decode(getParameter("font")));
        for (String line : lines) {
            char[] text = line.toCharArray();
            int direction = Bidi.requiresBidi(text, 0, text.length) ? Font.LAYOUT_RIGHT_TO_LEFT : 0;
            FontRenderContext context = new FontRenderContext(null, false, false);
            GlyphVector glyphs = getFont().layoutGlyphVector(context, text, 0, text.length, direction);
            System.out.println(Arrays.toString(glyphs.getGlyphCodes(0, glyphs.getNumGlyphs(), null)));
        }
    }

    @Override
    public void paint(Graphics g) {
        for (int index = 0; index < lines.length; index++) {
            g.drawString(lines[index], 4, 30 * index + 22);
        }
    }
}
