package sun.nio.ch;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(EPollSelectorProvider.class)
final class EPollSelectorProviderPatch {
    @Replace
    public java.nio.channels.Channel inheritedChannel() {
        return null;
    }
}
