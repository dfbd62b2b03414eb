package rebrew.awt;

/** The owner of a layer. It is called on the thread that receives the page's messages. */
public interface PointerTarget {
    void pointer(PointerInput input);
}
