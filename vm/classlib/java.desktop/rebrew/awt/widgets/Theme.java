package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.SystemColor;
import sun.font.FontDesignMetrics;

/** The colours and the bevels, arrows and labels that all widgets share. */
public final class Theme {
    static final Color FACE = new Color(0xd4d0c8);
    static final Color SHADOW = new Color(0x808080);
    static final Color DARK_SHADOW = new Color(0x404040);
    static final Color TRACK = new Color(0xeae8e4);
    static final Color SELECTION = new Color(0x0a246a);
    static final int BEVEL = 2;
    static final Font MENU_FONT = new Font(Font.DIALOG, Font.PLAIN, 12);

    private Theme() {}

    /** SystemColor's own defaults are this look's, but for these. */
    public static void loadSystemColors(int[] colors) {
        for (int face : new int[] {SystemColor.CONTROL, SystemColor.MENU, SystemColor.ACTIVE_CAPTION_BORDER,
                     SystemColor.INACTIVE_CAPTION_BORDER, SystemColor.CONTROL_HIGHLIGHT}) {
            colors[face] = FACE.getRGB();
        }
        colors[SystemColor.TEXT] = Color.WHITE.getRGB();
        colors[SystemColor.TEXT_HIGHLIGHT] = SELECTION.getRGB();
        colors[SystemColor.CONTROL_DK_SHADOW] = DARK_SHADOW.getRGB();
        colors[SystemColor.INFO] = 0xffffffe1;
    }

    static FontMetrics metrics(Font font) {
        return FontDesignMetrics.getMetrics(font);
    }

    static void fill(Graphics graphics, Color color, Rectangle box) {
        graphics.setColor(color);
        graphics.fillRect(box.x, box.y, box.width, box.height);
    }

    static Rectangle inset(Rectangle box, int amount) {
        return new Rectangle(box.x + amount, box.y + amount, box.width - 2 * amount, box.height - 2 * amount);
    }

    static void raised(Graphics graphics, Rectangle box) {
        edge(graphics, box, Color.WHITE, DARK_SHADOW);
        edge(graphics, inset(box, 1), null, SHADOW);
    }

    static void sunken(Graphics graphics, Rectangle box) {
        edge(graphics, box, SHADOW, Color.WHITE);
        edge(graphics, inset(box, 1), DARK_SHADOW, FACE);
    }

    /** Filled rectangles, since they stay sharp on a scaled surface where lines do not. */
    private static void edge(Graphics graphics, Rectangle box, Color topLeft, Color bottomRight) {
        if (topLeft != null) {
            graphics.setColor(topLeft);
            graphics.fillRect(box.x, box.y, box.width, 1);
            graphics.fillRect(box.x, box.y, 1, box.height);
        }
        graphics.setColor(bottomRight);
        graphics.fillRect(box.x, box.y + box.height - 1, box.width, 1);
        graphics.fillRect(box.x + box.width - 1, box.y, 1, box.height);
    }

    static void button(Graphics graphics, Color face, Rectangle box, boolean pressed) {
        fill(graphics, face, box);
        if (pressed) {
            edge(graphics, box, DARK_SHADOW, DARK_SHADOW);
            edge(graphics, inset(box, 1), SHADOW, SHADOW);
        } else {
            raised(graphics, box);
        }
    }

    static void focusRing(Graphics graphics, Color color, Rectangle box) {
        graphics.setColor(color);
        for (int x = 0; x < box.width; x += 2) {
            graphics.fillRect(box.x + x, box.y, 1, 1);
            graphics.fillRect(box.x + x, box.y + box.height - 1, 1, 1);
        }
        for (int y = 0; y < box.height; y += 2) {
            graphics.fillRect(box.x, box.y + y, 1, 1);
            graphics.fillRect(box.x + box.width - 1, box.y + y, 1, 1);
        }
    }

    /** A triangle in the middle of the box, pointing down or right when forward. */
    static void arrow(Graphics graphics, Color color, Rectangle box, boolean vertical, boolean forward) {
        int rows = Math.min(4, Math.min(box.width, box.height) / 3);
        int middleX = box.x + (box.width - 1) / 2;
        int middleY = box.y + (box.height - 1) / 2;
        graphics.setColor(color);
        for (int row = 0; row < rows; row++) {
            int along = forward ? rows / 2 - row : row - rows / 2;
            if (vertical) {
                graphics.fillRect(middleX - row, middleY + along, 2 * row + 1, 1);
            } else {
                graphics.fillRect(middleX + along, middleY - row, 1, 2 * row + 1);
            }
        }
    }

    /** A check mark, seven pixels square. */
    static void tick(Graphics graphics, Color color, int x, int y) {
        graphics.setColor(color);
        for (int column = 0; column < 7; column++) {
            graphics.fillRect(x + column, y + 4 - Math.abs(column - 2), 1, 3);
        }
    }

    /** Draws from x, centred between the top and bottom of the box. */
    static void label(Graphics graphics, Color color, String text, int x, Rectangle box) {
        FontMetrics metrics = graphics.getFontMetrics();
        graphics.setColor(color);
        graphics.drawString(text, x, box.y + (box.height - metrics.getHeight()) / 2 + metrics.getAscent());
    }

    static String orEmpty(String text) {
        return text == null ? "" : text;
    }
}
