package java.awt;

import java.awt.peer.ComponentPeer;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** An event carries no window system's data that would have to follow it to a new source. */
@Patch(AWTEvent.class)
final class AwtEventPatch {
    @Replace
    private void nativeSetSource(ComponentPeer peer) {}
}
