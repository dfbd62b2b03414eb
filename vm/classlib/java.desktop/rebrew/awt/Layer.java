package rebrew.awt;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import sun.java2d.SunGraphics2D;
import sun.java2d.pipe.Region;

/** An opaque rectangle with pixels of its own, in a tree whose root is shown on a surface. */
public final class Layer {
    /** Guards the tree and every layer's position. It is held briefly, and never while drawing. */
    static final Object GEOMETRY = new Object();

    /** A larger layer keeps only its top rows, and shows its background below them. */
    private static final int MAXIMUM_PIXELS = 1 << 24;
    private static final int MAXIMUM_WIDTH = 1 << 14;
    private static final Insets NO_INSETS = new Insets(0, 0, 0, 0);

    /** The part of a layer that its ancestors leave visible, in the coordinates of the surface. */
    record Placement(Layer layer, int x, int y, Region clip) {}

    final PointerTarget owner;
    private final List<Layer> childrenFromTop = new ArrayList<>();
    private final Rectangle bounds = new Rectangle();
    private Layer parent;
    private Insets insets = NO_INSETS;
    private boolean liesInInsets;
    private boolean visible;
    private Region shape;
    private LayerRaster raster;
    private volatile int background = 0xffffff;
    private volatile boolean damaged;
    private volatile boolean stale;
    private volatile Runnable painter;

    public Layer(PointerTarget owner) {
        this.owner = owner;
    }

    /** Adds this below its siblings. Only a decoration, such as a menu bar, shows in the parent's insets. */
    public void attach(Layer newParent, boolean decoration) {
        synchronized (GEOMETRY) {
            parent = newParent;
            liesInInsets = decoration;
            parent.childrenFromTop.add(this);
            damageAround();
        }
    }

    public void detach() {
        synchronized (GEOMETRY) {
            damageAround();
            if (parent != null) {
                parent.childrenFromTop.remove(this);
            }
            parent = null;
            visible = false;
            dropRaster();
        }
    }

    /** Puts this just below a sibling, or on top when there is none. */
    void stackBelow(Layer above) {
        synchronized (GEOMETRY) {
            if (parent != null) {
                parent.childrenFromTop.remove(this);
                parent.childrenFromTop.add(parent.childrenFromTop.indexOf(above) + 1, this);
                damageAround();
            }
        }
    }

    public Rectangle bounds() {
        synchronized (GEOMETRY) {
            return new Rectangle(bounds);
        }
    }

    /** Returns whether the size changed, which discards the pixels. */
    public boolean setBounds(int x, int y, int width, int height) {
        synchronized (GEOMETRY) {
            boolean resized = width != bounds.width || height != bounds.height;
            bounds.setBounds(x, y, width, height);
            if (resized) {
                dropRaster();
                stale = true;
            }
            if (resized || parent != null) {
                damageAround();
            }
            return resized;
        }
    }

    public void setVisible(boolean newVisible) {
        synchronized (GEOMETRY) {
            visible = newVisible;
            damageAround();
        }
    }

    /** Children are clipped to the inside of the insets. */
    public void setInsets(Insets newInsets) {
        synchronized (GEOMETRY) {
            insets = newInsets;
            damage();
        }
    }

    public Insets insets() {
        return insets;
    }

    void setShape(Region newShape) {
        synchronized (GEOMETRY) {
            shape = newShape;
            damageAround();
        }
    }

    void setBackground(int rgb) {
        background = rgb;
        damage();
    }

    int background() {
        return background;
    }

    /** Makes this a self-drawn layer: the painter runs once a frame at most, after a resize or markStale. */
    public void setPainter(Runnable newPainter) {
        painter = newPainter;
        markStale();
    }

    public void markStale() {
        stale = true;
        damage();
    }

    public void paintIfStale() {
        if (stale && painter != null) {
            stale = false;
            painter.run();
        }
    }

    void damage() {
        damaged = true;
        Presenter.wake();
    }

    boolean takeDamage() {
        if (!damaged) {
            return false;
        }
        damaged = false;
        return true;
    }

    private void damageAround() {
        (parent == null ? this : parent).damage();
    }

    public boolean isShowing() {
        synchronized (GEOMETRY) {
            return visible && (parent == null || parent.isShowing());
        }
    }

    List<Layer> children() {
        synchronized (GEOMETRY) {
            return new ArrayList<>(childrenFromTop);
        }
    }

    /** A root's position is on the screen, and any other layer's is within its parent. */
    public Point locationOnScreen() {
        synchronized (GEOMETRY) {
            Point location = parent == null ? new Point() : parent.locationOnScreen();
            location.translate(bounds.x, bounds.y);
            return location;
        }
    }

    /** This root and its visible descendants, from the bottom to the top. */
    List<Placement> placements() {
        List<Placement> placements = new ArrayList<>();
        synchronized (GEOMETRY) {
            place(0, 0, Region.WHOLE_REGION, placements);
        }
        return placements;
    }

    private void place(int x, int y, Region outerClip, List<Placement> placements) {
        Region clip = outerClip.getIntersection(Region.getInstanceXYWH(x, y, bounds.width, bounds.height));
        if (shape != null) {
            clip = clip.getIntersection(shape.getTranslatedRegion(x, y));
        }
        if (!visible || clip.isEmpty()) {
            return;
        }
        placements.add(new Placement(this, x, y, clip));
        Region inside = clip.getIntersectionXYXY(
                x + insets.left, y + insets.top, x + bounds.width - insets.right, y + bounds.height - insets.bottom);
        for (int i = childrenFromTop.size() - 1; i >= 0; i--) {
            Layer child = childrenFromTop.get(i);
            child.place(x + child.bounds.x, y + child.bounds.y, child.liesInInsets ? clip : inside, placements);
        }
    }

    /** The topmost layer at a point of this root, or null. */
    Layer layerAt(int x, int y) {
        List<Placement> placements = placements();
        for (int i = placements.size() - 1; i >= 0; i--) {
            if (placements.get(i).clip().contains(x, y)) {
                return placements.get(i).layer();
            }
        }
        return null;
    }

    public Graphics2D createGraphics(Color foreground, Color backgroundColor, Font font) {
        return new SunGraphics2D(raster(), foreground, backgroundColor, font);
    }

    /** Null until something draws here. */
    LayerRaster existingRaster() {
        return raster;
    }

    LayerRaster raster() {
        synchronized (GEOMETRY) {
            if (raster == null) {
                int width = Math.max(1, Screen.toRaster(Math.min(bounds.width, MAXIMUM_WIDTH)));
                int height = Math.max(1, Math.min(Screen.toRaster(bounds.height), MAXIMUM_PIXELS / width));
                LayerRaster created =
                        new LayerRaster(this, new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB));
                // By rows, since one long loop would call on the compiler before the first frame.
                Arrays.fill(created.pixels, 0, width, background);
                for (int y = 1; y < height; y++) {
                    System.arraycopy(created.pixels, 0, created.pixels, y * width, width);
                }
                raster = created;
            }
            return raster;
        }
    }

    private void dropRaster() {
        if (raster != null) {
            raster.invalidate();
            raster = null;
        }
    }
}
