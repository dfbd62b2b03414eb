package sun.java2d;

import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Java2D calls markDirty after every operation, which is how a window learns that it has something to show. */
@Patch(SurfaceData.class)
final class SurfaceDataDamagePatch {
    @Alias private StateTrackableDelegate stateDelegate;

    @Replace
    public final void markDirty() {
        stateDelegate.markDirty();
        drawnOn();
    }

    /** Overridden by the surfaces of components. */
    protected void drawnOn() {}
}
