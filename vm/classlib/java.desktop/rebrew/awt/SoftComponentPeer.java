package rebrew.awt;

import java.awt.AWTEvent;
import java.awt.AWTException;
import java.awt.BufferCapabilities;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.ScrollPane;
import java.awt.SystemColor;
import java.awt.Window;
import java.awt.event.FocusEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.event.PaintEvent;
import java.awt.image.ColorModel;
import java.awt.image.VolatileImage;
import java.awt.peer.ComponentPeer;
import java.awt.peer.ContainerPeer;
import java.util.function.Consumer;
import java.util.function.Function;
import sun.awt.AWTAccessor;
import sun.awt.KeyboardFocusManagerPeerImpl;
import sun.awt.PaintEventDispatcher;
import sun.awt.PeerEvent;
import sun.awt.RepaintArea;
import sun.awt.SunToolkit;
import sun.awt.event.IgnorePaintEvent;
import sun.awt.image.SunVolatileImage;
import sun.font.FontDesignMetrics;
import sun.java2d.pipe.Region;

/** The peer of a heavyweight component: a layer, and the events that AWT expects from a window system. */
public abstract class SoftComponentPeer<C extends Component> implements ComponentPeer, PointerTarget {
    protected static final AWTAccessor.ComponentAccessor COMPONENTS = AWTAccessor.getComponentAccessor();
    static final Font DEFAULT_FONT = new Font(Font.DIALOG, Font.PLAIN, 12);
    private static final int LINES_PER_NOTCH = 3;

    protected final C target;
    protected final Layer layer = new Layer(this);
    private final SoftComponentPeer<?> parent;
    private final RepaintArea repaintArea = new RepaintArea();

    protected SoftComponentPeer(C target) {
        this.target = target;
        parent = target instanceof Window ? null : COMPONENTS.getPeer(SunToolkit.getNativeContainer(target));
    }

    /** Completes construction, once the subclass's fields are ready. */
    protected void initialize() {
        layer.setBackground(background().getRGB());
        if (parent != null) {
            layer.attach(parent.layer, false);
        }
        Rectangle bounds = COMPONENTS.getBounds(target);
        setBounds(bounds.x, bounds.y, bounds.width, bounds.height, SET_BOUNDS);
        if (COMPONENTS.isVisible(target)) {
            setVisible(true);
        }
    }

    SoftWindowPeer<?> window() {
        return parent.window();
    }

    protected final void post(AWTEvent event) {
        SunToolkit.postEvent(SunToolkit.targetToAppContext(target), event);
    }

    /** Runs on the target's event thread. */
    public final void later(Runnable task) {
        post(new PeerEvent(target, task, 0));
    }

    /** The background that the target has or inherits. Like font and foreground, it calls no overridable method. */
    protected Color background() {
        return inherited(COMPONENTS::getBackground, SystemColor.window);
    }

    protected Color foreground() {
        return inherited(COMPONENTS::getForeground, SystemColor.windowText);
    }

    private Color inherited(Function<Component, Color> property, Color otherwise) {
        for (Component component = target; component != null; component = COMPONENTS.getParent(component)) {
            Color color = property.apply(component);
            if (color != null) {
                return color;
            }
        }
        return otherwise;
    }

    protected final Font font() {
        Font font = COMPONENTS.getFont(target);
        return font == null ? DEFAULT_FONT : font;
    }

    protected final boolean isEnabled() {
        return COMPONENTS.isEnabled(target) && (parent == null || parent.isEnabled());
    }

    private boolean isShowing() {
        return COMPONENTS.isVisible(target) && (parent == null ? layer.isShowing() : parent.isShowing());
    }

    /** Asks the target to paint all of itself. */
    protected void expose() {
        Rectangle bounds = layer.bounds();
        if (bounds.isEmpty() || !isShowing() || COMPONENTS.getIgnoreRepaint(target)) {
            return;
        }
        PaintEvent event = PaintEventDispatcher.getPaintEventDispatcher().createPaintEvent(
                target, 0, 0, bounds.width, bounds.height);
        if (event != null) {
            post(event);
        }
    }

    private void visitTree(Consumer<SoftComponentPeer<?>> visitor) {
        visitor.accept(this);
        for (Layer child : layer.children()) {
            if (child.owner instanceof SoftComponentPeer<?> peer) {
                peer.visitTree(visitor);
            }
        }
    }

    /** A colour, the font or the enabled state changed, here or in an ancestor. */
    protected void restyle() {
        int rgb = background().getRGB();
        if (rgb != layer.background()) {
            layer.setBackground(rgb);
            expose();
        }
    }

    @Override
    public void setForeground(Color color) {
        visitTree(SoftComponentPeer::restyle);
    }

    @Override
    public void setBackground(Color color) {
        visitTree(SoftComponentPeer::restyle);
    }

    @Override
    public void setFont(Font font) {
        visitTree(SoftComponentPeer::restyle);
    }

    @Override
    public void setEnabled(boolean enabled) {
        visitTree(SoftComponentPeer::restyle);
    }

    @Override
    public void setVisible(boolean visible) {
        layer.setVisible(visible);
        if (visible) {
            visitTree(SoftComponentPeer::expose);
        }
    }

    @Override
    public void setBounds(int x, int y, int width, int height, int operation) {
        Point origin = parent == null ? new Point() : parent.originOfChildren();
        if (layer.setBounds(origin.x + x, origin.y + y, width, height)) {
            expose();
        }
    }

    protected Point originOfChildren() {
        return new Point();
    }

    @Override
    public void coalescePaintEvent(PaintEvent event) {
        if (!(event instanceof IgnorePaintEvent)) {
            repaintArea.add(event.getUpdateRect(), event.getID());
        }
    }

    @Override
    public void handleEvent(AWTEvent event) {
        if (event instanceof PaintEvent) {
            Surface surface = window().surface;
            Presenter.beginPaint(surface);
            try {
                layer.paintIfStale();
                repaintArea.paint(target, clearsBeforePaint());
            } finally {
                Presenter.endPaint(surface);
            }
        } else if (event.getID() == FocusEvent.FOCUS_GAINED) {
            window().offerTextInput((Component) event.getSource());
        }
    }

    protected boolean clearsBeforePaint() {
        return !COMPONENTS.getBackgroundEraseDisabled(target)
                && PaintEventDispatcher.getPaintEventDispatcher().shouldDoNativeBackgroundErase(target);
    }

    @Override
    public void pointer(PointerInput input) {
        if (!isEnabled() || !isShowing()) {
            return;
        }
        Point at = input.within(layer);
        long when = System.currentTimeMillis();
        if (input.id() == MouseEvent.MOUSE_WHEEL) {
            post(new MouseWheelEvent(target, input.id(), when, input.modifiers(), at.x, at.y, input.screenX(),
                    input.screenY(), 0, false, MouseWheelEvent.WHEEL_UNIT_SCROLL, LINES_PER_NOTCH, input.amount()));
            return;
        }
        if (input.id() == MouseEvent.MOUSE_PRESSED) {
            later(this::focusOnClick);
        }
        boolean isPopupTrigger = input.id() == MouseEvent.MOUSE_RELEASED && input.button() == MouseEvent.BUTTON3;
        post(new MouseEvent(target, input.id(), when, input.modifiers(), at.x, at.y, input.screenX(), input.screenY(),
                input.amount(), isPopupTrigger, input.button()));
    }

    private void focusOnClick() {
        if (!target.isFocusOwner() && KeyboardFocusManagerPeerImpl.shouldFocusOnClick(target)) {
            COMPONENTS.requestFocus(target, FocusEvent.Cause.MOUSE_EVENT);
        }
    }

    private Component componentAt(Point point) {
        Component component = target instanceof Container container
                ? AWTAccessor.getContainerAccessor().findComponentAt(container, point.x, point.y, false)
                : null;
        return component == null ? target : component;
    }

    protected Cursor cursorAt(Point point) {
        return COMPONENTS.getCursor(componentAt(point));
    }

    /** Where nothing takes the wheel, it goes on scrolling the page. */
    final boolean takesWheelAt(Point point) {
        for (Component component = componentAt(point); component != null; component = COMPONENTS.getParent(component)) {
            if (component instanceof ScrollPane || component.getMouseWheelListeners().length > 0) {
                return true;
            }
        }
        return handlesWheelScrolling();
    }

    /** Where typed text would appear, or null if the peer edits no text. */
    protected Point caretLocation() {
        return null;
    }

    @Override
    public void updateCursorImmediately() {
        Pointer.refreshCursor(window());
    }

    @Override
    public boolean requestFocus(
            Component descendant, boolean temporary, boolean mayChangeWindow, long time, FocusEvent.Cause cause) {
        return Focus.PEER.transfer(this, descendant, temporary, mayChangeWindow, time, cause);
    }

    @Override
    public boolean isFocusable() {
        return false;
    }

    @Override
    public boolean handlesWheelScrolling() {
        return false;
    }

    @Override
    public Graphics getGraphics() {
        return layer.createGraphics(foreground(), background(), font());
    }

    @Override
    public void paint(Graphics graphics) {
        target.paint(graphics);
    }

    @Override
    public void print(Graphics graphics) {
        target.print(graphics);
    }

    @Override
    public Image createImage(int width, int height) {
        return Offscreens.create(target, width, height);
    }

    @Override
    public VolatileImage createVolatileImage(int width, int height) {
        return new SunVolatileImage(target, width, height);
    }

    @Override
    public FontMetrics getFontMetrics(Font font) {
        return FontDesignMetrics.getMetrics(font);
    }

    @Override
    public ColorModel getColorModel() {
        return Screen.CONFIGURATION.getColorModel();
    }

    @Override
    public GraphicsConfiguration getGraphicsConfiguration() {
        return Screen.CONFIGURATION;
    }

    @Override
    public Point getLocationOnScreen() {
        return layer.locationOnScreen();
    }

    @Override
    public Dimension getPreferredSize() {
        return getMinimumSize();
    }

    @Override
    public Dimension getMinimumSize() {
        return layer.bounds().getSize();
    }

    @Override
    public void applyShape(Region shape) {
        layer.setShape(shape);
    }

    @Override
    public void setZOrder(ComponentPeer above) {
        layer.stackBelow(above instanceof SoftComponentPeer<?> peer ? peer.layer : null);
    }

    @Override
    public void dispose() {
        layer.detach();
        PageToolkit.forget(target, this);
    }

    /** AWT answers this refusal by copying from a back buffer instead. */
    @Override
    public void createBuffers(int count, BufferCapabilities capabilities) throws AWTException {
        throw new AWTException("Page flipping is not supported");
    }

    @Override
    public Image getBackBuffer() {
        throw new IllegalStateException("Buffers have not been created");
    }

    @Override
    public void flip(int left, int top, int right, int bottom, BufferCapabilities.FlipContents contents) {
        throw new IllegalStateException("Buffers have not been created");
    }

    @Override
    public void destroyBuffers() {}

    @Override
    public boolean isReparentSupported() {
        return false;
    }

    @Override
    public void reparent(ContainerPeer newParent) {
        throw new UnsupportedOperationException("A component gets a new peer in its new parent");
    }

    @Override
    public boolean canDetermineObscurity() {
        return true;
    }

    /** A layer keeps its pixels whatever covers it, so scrolling may always copy them. */
    @Override
    public boolean isObscured() {
        return false;
    }

    @Override
    public boolean updateGraphicsData(GraphicsConfiguration configuration) {
        return false;
    }

    @Override
    public void layout() {}
}
