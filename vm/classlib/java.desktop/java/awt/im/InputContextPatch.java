package java.awt.im;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The browser runs the input method and hands over finished text, so Java's own framework is never loaded. */
@Patch(InputContext.class)
final class InputContextPatch {
    @Replace
    public static InputContext getInstance() {
        return new InputContext();
    }
}
