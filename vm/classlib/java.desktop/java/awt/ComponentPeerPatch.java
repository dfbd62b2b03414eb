package java.awt;

import java.awt.peer.ComponentPeer;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

/** Until Java 9, this was how a program asked whether a component is displayable. */
@Patch(Component.class)
final class ComponentPeerPatch {
    @Alias ComponentPeer peer;

    @Deprecated
    public ComponentPeer getPeer() {
        return peer;
    }
}
