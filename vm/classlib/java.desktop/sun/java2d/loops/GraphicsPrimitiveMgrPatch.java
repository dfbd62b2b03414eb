package sun.java2d.loops;

import rebrew.java2d.NativeLoops;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Native primitives are made when they are asked for; the registry holds only those written in Java. */
@Patch(GraphicsPrimitiveMgr.class)
final class GraphicsPrimitiveMgrPatch {
    @Replace
    static void registerNativeLoops() {
        NativeLoops.initializeClasses();
    }

    @Replace(keepAs = "locateRegistered")
    static synchronized GraphicsPrimitive locatePrim(
            int kind, SurfaceType source, CompositeType composite, SurfaceType target) {
        GraphicsPrimitive primitive = NativeLoops.find(kind, source, composite, target);
        return primitive != null ? primitive : locateRegistered(kind, source, composite, target);
    }

    @Alias
    static native GraphicsPrimitive locateRegistered(
            int kind, SurfaceType source, CompositeType composite, SurfaceType target);
}
