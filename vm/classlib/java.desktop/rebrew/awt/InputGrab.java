package rebrew.awt;

/** An open menu or a drag, which takes all input until it ends. */
public interface InputGrab extends PointerTarget {
    void keyPressed(int keyCode, char keyChar);

    void cancel();
}
