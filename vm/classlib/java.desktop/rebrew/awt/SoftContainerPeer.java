package rebrew.awt;

import java.awt.Component;
import java.awt.GraphicsConfiguration;
import java.awt.Insets;
import java.awt.peer.CanvasPeer;
import java.awt.peer.PanelPeer;

/** The peer of a Panel or a Canvas, which draws nothing itself, and the base of the other containers. */
public class SoftContainerPeer<C extends Component> extends SoftComponentPeer<C> implements PanelPeer, CanvasPeer {
    protected SoftContainerPeer(C target) {
        super(target);
    }

    @Override
    public Insets getInsets() {
        return layer.insets();
    }

    @Override
    public GraphicsConfiguration getAppropriateGraphicsConfiguration(GraphicsConfiguration configuration) {
        return configuration;
    }

    @Override
    public void beginValidate() {}

    @Override
    public void endValidate() {}

    @Override
    public void beginLayout() {}

    @Override
    public void endLayout() {}
}
