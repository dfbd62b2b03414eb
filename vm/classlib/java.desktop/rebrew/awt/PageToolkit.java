package rebrew.awt;

import java.awt.Button;
import java.awt.Canvas;
import java.awt.Checkbox;
import java.awt.CheckboxMenuItem;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Cursor;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.FileDialog;
import java.awt.Frame;
import java.awt.GraphicsEnvironment;
import java.awt.Image;
import java.awt.Label;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuItem;
import java.awt.Panel;
import java.awt.Point;
import java.awt.PopupMenu;
import java.awt.PrintJob;
import java.awt.ScrollPane;
import java.awt.Scrollbar;
import java.awt.SystemTray;
import java.awt.TextArea;
import java.awt.TextField;
import java.awt.TrayIcon;
import java.awt.Window;
import java.awt.datatransfer.Clipboard;
import java.awt.dnd.DragGestureEvent;
import java.awt.dnd.DragGestureListener;
import java.awt.dnd.DragGestureRecognizer;
import java.awt.dnd.DragSource;
import java.awt.dnd.MouseDragGestureRecognizer;
import java.awt.dnd.peer.DragSourceContextPeer;
import java.awt.font.TextAttribute;
import java.awt.im.InputMethodHighlight;
import java.awt.im.spi.InputMethodDescriptor;
import java.awt.peer.ButtonPeer;
import java.awt.peer.CanvasPeer;
import java.awt.peer.CheckboxMenuItemPeer;
import java.awt.peer.CheckboxPeer;
import java.awt.peer.ChoicePeer;
import java.awt.peer.ComponentPeer;
import java.awt.peer.DialogPeer;
import java.awt.peer.FileDialogPeer;
import java.awt.peer.FramePeer;
import java.awt.peer.KeyboardFocusManagerPeer;
import java.awt.peer.LabelPeer;
import java.awt.peer.ListPeer;
import java.awt.peer.MenuBarPeer;
import java.awt.peer.MenuItemPeer;
import java.awt.peer.MenuPeer;
import java.awt.peer.MouseInfoPeer;
import java.awt.peer.PanelPeer;
import java.awt.peer.PopupMenuPeer;
import java.awt.peer.ScrollPanePeer;
import java.awt.peer.ScrollbarPeer;
import java.awt.peer.SystemTrayPeer;
import java.awt.peer.TextAreaPeer;
import java.awt.peer.TextFieldPeer;
import java.awt.peer.TrayIconPeer;
import java.awt.peer.WindowPeer;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import rebrew.awt.widgets.SoftButton;
import rebrew.awt.widgets.SoftCheckbox;
import rebrew.awt.widgets.SoftChoice;
import rebrew.awt.widgets.SoftLabel;
import rebrew.awt.widgets.SoftList;
import rebrew.awt.widgets.SoftMenu;
import rebrew.awt.widgets.SoftScrollPane;
import rebrew.awt.widgets.SoftScrollbar;
import rebrew.awt.widgets.SoftTextArea;
import rebrew.awt.widgets.SoftTextField;
import rebrew.awt.widgets.Theme;
import rebrew.page.Page;
import sun.awt.LightweightFrame;
import sun.awt.SunToolkit;

/** The toolkit: it makes the peers, and connects them to the page unless the program is headless. */
public final class PageToolkit extends SunToolkit {
    private static final int DOTS_PER_INCH = 96;
    private static final int MULTI_CLICK_MILLIS = 500;

    private static boolean connected;
    private static volatile Consumer<Window> windowListener;

    public PageToolkit() {
        if (!GraphicsEnvironment.isHeadless() && connect()) {
            Page.startService("AWT-Input", Page::receive);
        }
    }

    /** Starts handling the page's messages. Returns true to the first caller, who must then receive them. */
    public static synchronized boolean connect() {
        if (connected) {
            return false;
        }
        connected = true;
        Screen.listen();
        Pointer.listen();
        Keyboard.listen();
        Focus.listen();
        SoftWindowPeer.listen();
        Page.on("paste", message -> PageClipboard.notePaste(message.nextText()));
        Presenter.start();
        return true;
    }

    /** The listener is called on the thread that makes a window displayable. */
    public static void onNewWindow(Consumer<Window> listener) {
        windowListener = listener;
    }

    /** A registered peer keeps the event thread, and so the program, alive. */
    static <P extends SoftComponentPeer<?>> P adopt(P peer) {
        peer.initialize();
        targetCreatedPeer(peer.target, peer);
        if (windowListener != null && peer.target instanceof Window window) {
            windowListener.accept(window);
        }
        return peer;
    }

    static void forget(Component target, ComponentPeer peer) {
        targetDisposedPeer(target, peer);
    }

    @Override
    public FramePeer createFrame(Frame target) {
        return adopt(new FloatingWindowPeer(target));
    }

    @Override
    public DialogPeer createDialog(Dialog target) {
        return adopt(new FloatingWindowPeer(target));
    }

    @Override
    public WindowPeer createWindow(Window target) {
        return adopt(new FloatingWindowPeer(target));
    }

    @Override
    public FileDialogPeer createFileDialog(FileDialog target) {
        return adopt(new FilePicker(target));
    }

    @Override
    public FramePeer createLightweightFrame(LightweightFrame target) {
        throw new UnsupportedOperationException("JavaFX's lightweight frames are not supported");
    }

    @Override
    public PanelPeer createPanel(Panel target) {
        return adopt(new SoftContainerPeer<>(target));
    }

    @Override
    public CanvasPeer createCanvas(Canvas target) {
        return adopt(new SoftContainerPeer<>(target));
    }

    @Override
    public ButtonPeer createButton(Button target) {
        return adopt(new SoftButton(target));
    }

    @Override
    public LabelPeer createLabel(Label target) {
        return adopt(new SoftLabel(target));
    }

    @Override
    public CheckboxPeer createCheckbox(Checkbox target) {
        return adopt(new SoftCheckbox(target));
    }

    @Override
    public ChoicePeer createChoice(Choice target) {
        return adopt(new SoftChoice(target));
    }

    @Override
    public ListPeer createList(java.awt.List target) {
        return adopt(new SoftList(target));
    }

    @Override
    public ScrollbarPeer createScrollbar(Scrollbar target) {
        return adopt(new SoftScrollbar(target));
    }

    @Override
    public ScrollPanePeer createScrollPane(ScrollPane target) {
        return adopt(new SoftScrollPane(target));
    }

    @Override
    public TextFieldPeer createTextField(TextField target) {
        return adopt(new SoftTextField(target));
    }

    @Override
    public TextAreaPeer createTextArea(TextArea target) {
        return adopt(new SoftTextArea(target));
    }

    @Override
    public MenuBarPeer createMenuBar(MenuBar target) {
        return new SoftMenu(target);
    }

    @Override
    public MenuPeer createMenu(Menu target) {
        return new SoftMenu(target);
    }

    @Override
    public PopupMenuPeer createPopupMenu(PopupMenu target) {
        return new SoftMenu(target);
    }

    @Override
    public MenuItemPeer createMenuItem(MenuItem target) {
        return new SoftMenu(target);
    }

    @Override
    public CheckboxMenuItemPeer createCheckboxMenuItem(CheckboxMenuItem target) {
        return new SoftMenu(target);
    }

    @Override
    public DragSourceContextPeer createDragSourceContextPeer(DragGestureEvent gesture) {
        return new Drag();
    }

    @Override
    public <T extends DragGestureRecognizer> T createDragGestureRecognizer(
            Class<T> kind, DragSource source, Component component, int actions, DragGestureListener listener) {
        boolean isMouse = kind == MouseDragGestureRecognizer.class;
        return isMouse ? kind.cast(new DragGesture(source, component, actions, listener)) : null;
    }

    @Override
    public KeyboardFocusManagerPeer getKeyboardFocusManagerPeer() {
        return Focus.PEER;
    }

    @Override
    public MouseInfoPeer getMouseInfoPeer() {
        return new Pointer();
    }

    @Override
    public void grab(Window window) {
        Pointer.grabFor(window);
    }

    @Override
    public void ungrab(Window window) {
        Pointer.grabFor(null);
    }

    @Override
    public Cursor createCustomCursor(Image image, Point hotSpot, String name) {
        return new Cursors.Picture(image, hotSpot, name);
    }

    @Override
    public Dimension getBestCursorSize(int width, int height) {
        return new Dimension(Math.max(1, Math.min(width, Cursors.LARGEST_CUSTOM_SIDE)),
                Math.max(1, Math.min(height, Cursors.LARGEST_CUSTOM_SIDE)));
    }

    @Override
    public int getMaximumCursorColors() {
        return 1 << 24;
    }

    @Override
    public Clipboard getSystemClipboard() {
        return PageClipboard.INSTANCE;
    }

    @Override
    public int getScreenResolution() {
        return DOTS_PER_INCH;
    }

    @Override
    public void sync() {
        if (!GraphicsEnvironment.isHeadless()) {
            Presenter.presentIfReady();
        }
    }

    @Override
    public void beep() {
        Page.send("beep");
    }

    @Override
    protected void loadSystemColors(int[] colors) {
        Theme.loadSystemColors(colors);
    }

    @Override
    protected void initializeDesktopProperties() {
        desktopProperties.put("awt.multiClickInterval", MULTI_CLICK_MILLIS);
    }

    @Override
    public boolean isModalityTypeSupported(Dialog.ModalityType type) {
        return type != null && type != Dialog.ModalityType.TOOLKIT_MODAL;
    }

    @Override
    public boolean isFrameStateSupported(int state) {
        return state == Frame.NORMAL || state == Frame.MAXIMIZED_BOTH;
    }

    @Override
    public boolean areExtraMouseButtonsEnabled() {
        return false;
    }

    @Override
    public boolean isAlwaysOnTopSupported() {
        return false;
    }

    /** Null is how a toolkit says that the user cancelled, which applets are ready for. */
    @Override
    public PrintJob getPrintJob(Frame frame, String title, Properties properties) {
        return null;
    }

    @Override
    public Map<TextAttribute, ?> mapInputMethodHighlight(InputMethodHighlight highlight) {
        return null;
    }

    @Override
    public InputMethodDescriptor getInputMethodAdapterDescriptor() {
        return null;
    }

    @Override
    protected boolean syncNativeQueue(long timeout) {
        return false;
    }

    @Override
    public boolean isDesktopSupported() {
        return false;
    }

    @Override
    public boolean isTaskbarSupported() {
        return false;
    }

    @Override
    public boolean isTraySupported() {
        return false;
    }

    @Override
    public SystemTrayPeer createSystemTray(SystemTray target) {
        throw new UnsupportedOperationException("A page has no system tray");
    }

    @Override
    public TrayIconPeer createTrayIcon(TrayIcon target) {
        throw new UnsupportedOperationException("A page has no system tray");
    }
}
