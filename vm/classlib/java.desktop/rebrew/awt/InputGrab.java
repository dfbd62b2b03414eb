package rebrew.awt;

/** An open menu, which takes all input until it closes. */
public interface InputGrab extends PointerTarget {
    void keyPressed(int keyCode, char keyChar);

    void cancel();
}
