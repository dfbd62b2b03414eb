package rebrew.awt;

import java.awt.BasicStroke;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.RoundRectangle2D;
import sun.java2d.SunGraphics2D;
import sun.java2d.pipe.PixelDrawPipe;

/**
 * Keeps one-pixel outlines within the pixels that they cover at a scale of 1. Java2D centres a scaled line on the
 * pixels' corners, so that lines side by side leave gaps, borders miss their boxes, and erasing leaves trails.
 */
record GridOutlines(PixelDrawPipe general) implements PixelDrawPipe {
    private static final double MIDDLE = 0.5;

    private static boolean isOnGrid(SunGraphics2D graphics) {
        AffineTransform transform = graphics.transform;
        double scale = graphics.surfaceData.getDefaultScaleX();
        return transform.getScaleX() == scale && transform.getScaleY() == scale && transform.getShearX() == 0
                && transform.getShearY() == 0 && graphics.stroke instanceof BasicStroke stroke
                && stroke.getLineWidth() == 1 && stroke.getDashArray() == null;
    }

    private static void draw(SunGraphics2D graphics, Shape shape) {
        graphics.shapepipe.draw(graphics, shape);
    }

    @Override
    public void drawLine(SunGraphics2D graphics, int x1, int y1, int x2, int y2) {
        if (!isOnGrid(graphics)) {
            general.drawLine(graphics, x1, y1, x2, y2);
        } else if ((x1 == x2 || y1 == y2) && Math.abs((long) x2 - x1) + Math.abs((long) y2 - y1) < Integer.MAX_VALUE) {
            graphics.fillpipe.fillRect(
                    graphics, Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1) + 1, Math.abs(y2 - y1) + 1);
        } else {
            draw(graphics, new Line2D.Double(x1 + MIDDLE, y1 + MIDDLE, x2 + MIDDLE, y2 + MIDDLE));
        }
    }

    /** No pixel is drawn twice, which would undo it in XOR mode. */
    @Override
    public void drawRect(SunGraphics2D graphics, int x, int y, int width, int height) {
        if (!isOnGrid(graphics) || width < 0 || height < 0) {
            general.drawRect(graphics, x, y, width, height);
        } else if (width == 0 || height == 0) {
            drawLine(graphics, x, y, x + width, y + height);
        } else {
            graphics.fillpipe.fillRect(graphics, x, y, width, 1);
            graphics.fillpipe.fillRect(graphics, x + width, y, 1, height);
            graphics.fillpipe.fillRect(graphics, x + 1, y + height, width, 1);
            graphics.fillpipe.fillRect(graphics, x, y + 1, 1, height);
        }
    }

    @Override
    public void drawRoundRect(SunGraphics2D graphics, int x, int y, int width, int height, int arcX, int arcY) {
        double shift = shiftFor(graphics);
        draw(graphics, new RoundRectangle2D.Double(x + shift, y + shift, width, height, arcX, arcY));
    }

    @Override
    public void drawOval(SunGraphics2D graphics, int x, int y, int width, int height) {
        double shift = shiftFor(graphics);
        draw(graphics, new Ellipse2D.Double(x + shift, y + shift, width, height));
    }

    @Override
    public void drawArc(SunGraphics2D graphics, int x, int y, int width, int height, int start, int extent) {
        double shift = shiftFor(graphics);
        draw(graphics, new Arc2D.Double(x + shift, y + shift, width, height, start, extent, Arc2D.OPEN));
    }

    private static double shiftFor(SunGraphics2D graphics) {
        return isOnGrid(graphics) ? MIDDLE : 0;
    }

    @Override
    public void drawPolyline(SunGraphics2D graphics, int[] xs, int[] ys, int count) {
        if (!isOnGrid(graphics)) {
            general.drawPolyline(graphics, xs, ys, count);
            return;
        }
        for (int i = 1; i < count; i++) {
            drawLine(graphics, xs[i - 1], ys[i - 1], xs[i], ys[i]);
        }
    }

    @Override
    public void drawPolygon(SunGraphics2D graphics, int[] xs, int[] ys, int count) {
        if (!isOnGrid(graphics) || count < 2) {
            general.drawPolygon(graphics, xs, ys, count);
            return;
        }
        drawPolyline(graphics, xs, ys, count);
        drawLine(graphics, xs[count - 1], ys[count - 1], xs[0], ys[0]);
    }
}
