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
        send(surface, visibleIn(area, placements), area);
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

    private void send(Surface surface, List<Layer.Placement> placements, Region logicalArea) {
        int scale = Screen.scale();
        Region area = logicalArea.getScaledRegion(scale, scale);
        int width = area.getWidth();
        int height = area.getHeight();
        Rectangle bounds = surface.root.bounds();
        Object[] values = {surface.id, area.getLoX(), area.getLoY(), width, height,
                Math.min(bounds.width, LARGEST_SIDE), Math.min(bounds.height, LARGEST_SIDE), scale};

        Layer.Placement bottom = placements.get(0);
        LayerRaster raster = bottom.layer().existingRaster();
        int left = area.getLoX() - bottom.x() * scale;
        int top = area.getLoY() - bottom.y() * scale;
        if (placements.size() == 1 && raster != null && left + width <= raster.width && top + height <= raster.height) {
            Page.sendWords(raster.pixels, top * raster.width + left, raster.width, width, height, "pixels", values);
            return;
        }
        if (scratch.length < width * height) {
            scratch = new int[width * height];
        }
        for (Layer.Placement placement : placements) {
            copy(placement, area, scale);
        }
        Page.sendWords(scratch, 0, width, width, height, "pixels", values);
    }

    private void copy(Layer.Placement placement, Region area, int scale) {
        LayerRaster raster = placement.layer().existingRaster();
        int background = placement.layer().background();
        SpanIterator spans = placement.clip().getScaledRegion(scale, scale).getIntersection(area).getSpanIterator();
        int[] span = new int[4];
        while (spans.nextSpan(span)) {
            int width = span[2] - span[0];
            int sourceX = span[0] - placement.x() * scale;
            for (int y = span[1]; y < span[3]; y++) {
                int sourceY = y - placement.y() * scale;
                int destination = (y - area.getLoY()) * area.getWidth() + span[0] - area.getLoX();
                int copied = 0;
                if (raster != null && sourceY < raster.height && sourceX < raster.width) {
                    copied = Math.min(width, raster.width - sourceX);
                    System.arraycopy(raster.pixels, sourceY * raster.width + sourceX, scratch, destination, copied);
                }
                if (copied < width) {
                    Arrays.fill(scratch, destination + copied, destination + width, background);
                }
            }
        }
    }
}
