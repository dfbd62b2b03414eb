package rebrew.awt;

import java.awt.Cursor;
import java.awt.Image;
import java.awt.Point;
import java.util.concurrent.atomic.AtomicInteger;
import rebrew.page.Page;
import sun.awt.CustomCursor;

/** AWT's cursors as values of the CSS cursor property. */
final class Cursors {
    /** Indexed by Cursor's predefined types. */
    private static final String[] PREDEFINED = {"default", "crosshair", "text", "wait", "sw-resize", "se-resize",
            "nw-resize", "ne-resize", "n-resize", "s-resize", "w-resize", "e-resize", "pointer", "move"};
    /** Browsers ignore larger cursors near the edge of the viewport. */
    static final int LARGEST_CUSTOM_SIDE = 32;

    private Cursors() {}

    static String toCss(Cursor cursor) {
        if (cursor instanceof Picture picture) {
            return picture.name;
        }
        int type = cursor.getType();
        return PREDEFINED[type >= 0 && type < PREDEFINED.length ? type : Cursor.DEFAULT_CURSOR];
    }

    /** The page keeps the picture, under a name that then stands for it. */
    @SuppressWarnings("serial")
    static final class Picture extends CustomCursor {
        private static final AtomicInteger count = new AtomicInteger();

        /** Has no initialiser, as the superclass's constructor sets it. */
        private String name;

        Picture(Image image, Point hotSpot, String title) {
            super(image, hotSpot, title);
        }

        @Override
        protected void createNativeCursor(Image image, int[] pixels, int width, int height, int hotX, int hotY) {
            name = "picture" + count.incrementAndGet();
            Page.sendWords(pixels, 0, width, width, height, "cursorPicture", name, width, height, hotX, hotY);
        }
    }
}
