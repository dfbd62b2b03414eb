import java.applet.Applet;
import java.awt.Graphics;
import java.awt.Image;
import java.awt.MediaTracker;
import java.util.Arrays;

/** Shows the images that a parameter lists, twenty pixels apart, and names those that fail. */
@SuppressWarnings({"removal", "serial"})
public class Gallery extends Applet {
    private Image[] images;

    @Override
    public void init() {
        String[] names = getParameter("images").split(",");
        images = Arrays.stream(names).map(name -> getImage(getDocumentBase(), name)).toArray(Image[] ::new);
        MediaTracker tracker = new MediaTracker(this);
        try {
            for (int index = 0; index < names.length; index++) {
                tracker.addImage(images[index], index);
                tracker.waitForID(index);
                if (tracker.isErrorID(index)) {
                    System.out.println("no " + names[index]);
                }
            }
        } catch (InterruptedException ended) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void paint(Graphics g) {
        for (int index = 0; index < images.length; index++) {
            g.drawImage(images[index], 20 * index, 0, this);
        }
    }
}
