package sun.java2d;

import rebrew.awt.Offscreens;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import sun.awt.image.SunVolatileImage;
import sun.awt.image.VolatileSurfaceManager;

/** There is no video memory: a volatile image is a buffered one. */
@Patch(SurfaceManagerFactory.class)
final class SurfaceManagerFactoryPatch {
    @Replace
    static SurfaceManagerFactory getInstance() {
        return new SurfaceManagerFactory() {
            @Override
            public VolatileSurfaceManager createVolatileManager(SunVolatileImage image, Object context) {
                return Offscreens.managerFor(image, context);
            }
        };
    }
}
