import java.applet.Applet;
import java.awt.Canvas;
import java.awt.Checkbox;
import java.awt.CheckboxGroup;
import java.awt.Choice;
import java.awt.Color;
import java.awt.Cursor;
import java.awt.Graphics;
import java.awt.GridBagLayout;
import java.awt.Image;
import java.awt.List;
import java.awt.MediaTracker;
import java.awt.Panel;
import java.awt.Scrollbar;
import java.awt.TextArea;
import java.awt.image.ImageObserver;
import java.awt.image.MemoryImageSource;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What fewer applets do, though enough of them that it belongs in the snapshot. */
final class RarerThings {
    private RarerThings() {}

    static Image use(Applet applet, Panel panel) {
        Choice choice = new Choice();
        choice.add("one");
        List list = new List(2);
        list.add("one");
        Panel grid = new Panel(new GridBagLayout());
        grid.add(new Checkbox("one", true));
        grid.add(new Checkbox("two", new CheckboxGroup(), true));
        panel.add(choice);
        panel.add(list);
        panel.add(grid);
        panel.add(new Scrollbar(Scrollbar.HORIZONTAL));
        panel.add(new TextArea("one\ntwo", 2, 5));
        panel.add(new Canvas());
        applet.setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        System.out.println(Double.parseDouble("1.5"));
        new Throwable().printStackTrace(new PrintWriter(new StringWriter()));

        Image picture = applet.getImage(applet.getCodeBase(), "dot.gif");
        MediaTracker tracker = new MediaTracker(applet);
        tracker.addImage(picture, 0);
        tracker.addImage(applet.createImage(new MemoryImageSource(1, 1, new int[1], 0, 1)), 0);
        try {
            tracker.waitForAll();
        } catch (InterruptedException interruption) {
            throw new IllegalStateException(interruption);
        }
        if (tracker.isErrorAny()) {
            throw new IllegalStateException("an image did not load");
        }
        return picture;
    }

    static void draw(Graphics graphics, Image picture, ImageObserver observer) {
        graphics.drawImage(picture, 0, 0, observer);
        graphics.drawImage(picture, 0, 0, 9, 9, observer);
        graphics.fillRoundRect(0, 0, 30, 30, 9, 9);
        graphics.fillArc(0, 0, 30, 30, 0, 90);
        graphics.clipRect(0, 0, 50, 50);
        graphics.copyArea(0, 0, 9, 9, 1, 1);
        graphics.setXORMode(Color.white);
        graphics.drawLine(0, 0, 9, 9);
    }
}
