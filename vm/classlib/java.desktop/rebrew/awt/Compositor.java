package rebrew.awt;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rebrew.page.Page;
import sun.java2d.pipe.Region;
import sun.java2d.pipe.SpanIterator;

/** Clips and stacks the layers of a surface within its damaged rectangle, and sends the result. */
final class Compositor {
    /** Browsers refuse larger canvases, and a window cannot show more than this anyway. */
    private static final int LARGEST_SIDE = 4096;

    private int[] scratch = new int[0];

    /** Returns whether there was anything to send. */
    boolean sendDamage(Surface surface) {
        List<Layer.Placement> placements = surface.root.placements();
        Region damage = Region.EMPTY_REGION;
        for (Layer.Placement placement : placements) {
            placement.layer().paintIfStale();
            if (placement.layer().takeDamage()) {
                damage = damage.isEmpty() ? placement.clip() : damage.getUnion(placement.clip());
            }
        }
        damage = damage.getIntersectionXYXY(0, 0, LARGEST_SIDE, LARGEST_SIDE);
        if (damage.isEmpty()) {
            return false;
        }
        Region area = Region.getInstanceXYXY(damage.getLoX(), damage.getLoY(), damage.getHiX(), damage.getHiY());
        send(surface, visibleIn(area, placements), toRaster(area));
        return true;
    }

    /** Leaves out the layers that miss the area, and those beneath one that covers it. */
    private static List<Layer.Placement> visibleIn(Region area, List<Layer.Placement> placements) {
        List<Layer.Placement> visible = new ArrayList<>();
        for (Layer.Placement placement : placements) {
            if (placement.clip().encompasses(area)) {
                visible.clear();
            }
            if (placement.clip().intersectsQuickCheck(area)) {
                visible.add(placement);
            }
        }
        return visible;
    }

    private static Region toRaster(Region region) {
        if (region.isRectangular()) {
            return Region.getInstanceXYXY(Screen.toRaster(region.getLoX()), Screen.toRaster(region.getLoY()),
                    Screen.toRaster(region.getHiX()), Screen.toRaster(region.getHiY()));
        }
        return region.getScaledRegion(Screen.scale(), Screen.scale());
    }

    private void send(Surface surface, List<Layer.Placement> placements, Region area) {
        int width = area.getWidth();
        int height = area.getHeight();
        Rectangle bounds = surface.root.bounds();
        Object[] values = {surface.id, area.getLoX(), area.getLoY(), width, height,
                Screen.toRaster(Math.min(bounds.width, LARGEST_SIDE)),
                Screen.toRaster(Math.min(bounds.height, LARGEST_SIDE))};

        Layer.Placement bottom = placements.get(0);
        LayerRaster raster = bottom.layer().existingRaster();
        int left = area.getLoX() - Screen.toRaster(bottom.x());
        int top = area.getLoY() - Screen.toRaster(bottom.y());
        if (placements.size() == 1 && raster != null && left + width <= raster.width && top + height <= raster.height) {
            Page.sendWords(raster.pixels, top * raster.width + left, raster.width, width, height, "pixels", values);
            return;
        }
        if (scratch.length < width * height) {
            scratch = new int[width * height];
        }
        for (Layer.Placement placement : placements) {
            copy(placement, area);
        }
        Page.sendWords(scratch, 0, width, width, height, "pixels", values);
    }

    /** At a fractional scale a layer may cover one more row and column than it has, and then repeats its last. */
    private void copy(Layer.Placement placement, Region area) {
        LayerRaster raster = placement.layer().existingRaster();
        int background = placement.layer().background();
        int originX = Screen.toRaster(placement.x());
        int originY = Screen.toRaster(placement.y());
        SpanIterator spans = toRaster(placement.clip()).getIntersection(area).getSpanIterator();
        int[] span = new int[4];
        while (spans.nextSpan(span)) {
            int width = span[2] - span[0];
            int sourceX = Math.max(0, span[0] - originX);
            for (int y = span[1]; y < span[3]; y++) {
                int sourceY = Math.max(0, y - originY);
                int destination = (y - area.getLoY()) * area.getWidth() + span[0] - area.getLoX();
                int copied = 0;
                int rest = background;
                if (raster != null && sourceY <= raster.height && sourceX <= raster.width) {
                    int row = Math.min(sourceY, raster.height - 1) * raster.width;
                    copied = Math.min(width, raster.width - sourceX);
                    System.arraycopy(raster.pixels, row + sourceX, scratch, destination, copied);
                    rest = raster.pixels[row + raster.width - 1];
                }
                if (copied < width) {
                    Arrays.fill(scratch, destination + copied, destination + width, rest);
                }
            }
        }
    }
}
