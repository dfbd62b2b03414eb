import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.ByteLookupTable;
import java.awt.image.DataBufferInt;
import java.awt.image.LookupOp;
import java.util.Arrays;

// options: -Xmx40m
/** Turns an image that takes a fifth of the heap, into a blank target and then into a used one. */
public class LargeWarp {
    static int[] pixelsOf(BufferedImage image) {
        return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    }

    public static void main(String[] arguments) {
        BufferedImage source = new BufferedImage(1600, 1200, BufferedImage.TYPE_INT_ARGB);
        Arrays.setAll(pixelsOf(source), index -> index * 77 | 0xff000000);
        var turn = new AffineTransformOp(AffineTransform.getRotateInstance(0.1), AffineTransformOp.TYPE_BILINEAR);
        System.out.println(Arrays.hashCode(pixelsOf(turn.filter(source, null))));

        BufferedImage used = new BufferedImage(200, 100, BufferedImage.TYPE_INT_ARGB);
        Arrays.fill(pixelsOf(used), 100, 20_000, 0xff123456);
        turn.filter(source.getSubimage(5, 5, 90, 90), used);
        BufferedImage dark = new LookupOp(new ByteLookupTable(0, new byte[256]), null).filter(used, null);
        System.out.println(Arrays.hashCode(pixelsOf(used)) + " " + dark.getRGB(50, 50));
    }
}
