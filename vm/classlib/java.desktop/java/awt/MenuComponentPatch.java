package java.awt;

import java.awt.peer.MenuComponentPeer;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

/** A method that Java 9 removed. */
@Patch(MenuComponent.class)
final class MenuComponentPatch {
    @Alias MenuComponentPeer peer;

    @Deprecated
    public MenuComponentPeer getPeer() {
        return peer;
    }
}
