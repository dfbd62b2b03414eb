package sun.font;

import java.awt.font.FontRenderContext;
import java.util.concurrent.ConcurrentHashMap;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

/** The default context has the scale of the visitor's screen. */
@Patch(FontDesignMetrics.class)
final class FontDesignMetricsSnapshotPatch {
    @Alias private static FontRenderContext DEFAULT_FRC;
    @Alias private static ConcurrentHashMap<Object, Object> metricsCache;

    private static void vm$resume() {
        DEFAULT_FRC = null;
        metricsCache.clear();
    }
}
