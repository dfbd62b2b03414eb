// options: -Djava.awt.headless=true
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ByteLookupTable;
import java.awt.image.ColorConvertOp;
import java.awt.image.ConvolveOp;
import java.awt.image.Kernel;
import java.awt.image.LookupOp;
import java.awt.image.RescaleOp;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** The operations of java.awt.image, and colour profiles. */
public class Filters {
    public static void main(String[] args) {
        Map<String, BufferedImageOp> operations = new LinkedHashMap<>();
        float[] blur = new float[25];
        Arrays.fill(blur, 1 / 25f);
        byte[] inverse = new byte[256];
        for (int level = 0; level < 256; level++) {
            inverse[level] = (byte) ~level;
        }
        operations.put("blur", new ConvolveOp(new Kernel(5, 5, blur)));
        operations.put("sharpen",
                new ConvolveOp(new Kernel(3, 3, new float[] {0, -1, 0, -1, 5.3f, -1, 0, -1.2f, 0}),
                        ConvolveOp.EDGE_NO_OP, null));
        operations.put("even", new ConvolveOp(new Kernel(4, 2, new float[] {.1f, .2f, .3f, 0, -.1f, .05f, .15f, .3f})));
        operations.put("double", new AffineTransformOp(AffineTransform.getScaleInstance(2, 2), null));
        operations.put("flip", new AffineTransformOp(new AffineTransform(-1, 0, 0, 1, 23, 0), null));
        operations.put("turn", new AffineTransformOp(new AffineTransform(0, 1, -1, 0, 17, 0), null));
        for (int type = AffineTransformOp.TYPE_NEAREST_NEIGHBOR; type <= AffineTransformOp.TYPE_BICUBIC; type++) {
            operations.put("slant " + type, new AffineTransformOp(new AffineTransform(1.3, .4, -.3, .9, 2.5, 1), type));
        }
        operations.put("rescale", new RescaleOp(1.3f, -20, null));
        operations.put("gray", new ColorConvertOp(ColorSpace.getInstance(ColorSpace.CS_GRAY), null));
        operations.put("linear", new ColorConvertOp(ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB), null));
        int[] types = {BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_3BYTE_BGR,
                BufferedImage.TYPE_4BYTE_ABGR, BufferedImage.TYPE_BYTE_GRAY};
        for (int type : types) {
            BufferedImage source = new BufferedImage(23, 17, type);
            source.setRGB(0, 0, 23, 17, new Random(type).ints(23 * 17).toArray(), 0, 23);
            operations.forEach(
                    (name, operation)
                            -> System.out.println(name + " " + type + ": " + hash(operation.filter(source, null))));
            // Given no target, the JDK exchanges the channels of some types.
            LookupOp invert = new LookupOp(new ByteLookupTable(0, inverse), null);
            System.out.println("invert " + hash(invert.filter(source, new BufferedImage(23, 17, type))));
            System.out.println(
                    "larger " + hash(operations.get("blur").filter(source, new BufferedImage(30, 20, type))));
        }
        profiles();
    }

    static void profiles() {
        for (int space : new int[] {ColorSpace.CS_CIEXYZ, ColorSpace.CS_GRAY, ColorSpace.CS_LINEAR_RGB}) {
            for (float component : ColorSpace.getInstance(space).fromRGB(new float[] {0.9f, 0.4f, 0.1f})) {
                System.out.print(Math.round(component * 255) + " ");
            }
        }
        ICC_Profile profile = ICC_Profile.getInstance(ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData());
        byte[] red = profile.getData(ICC_Profile.icSigRedColorantTag);
        profile.setData(ICC_Profile.icSigBlueColorantTag, red);
        System.out.println(
                profile.getClass() + " " + Arrays.toString(profile.getData(ICC_Profile.icSigBlueColorantTag)));
        try {
            profile.setData(ICC_Profile.icSigBlueColorantTag, new byte[16]);
        } catch (IllegalArgumentException e) {
            System.out.println("refused a bad tag");
        }
        try {
            ICC_Profile.getInstance(new byte[200]);
        } catch (IllegalArgumentException e) {
            System.out.println("refused a bad profile");
        }
    }

    static int hash(BufferedImage image) {
        return Arrays.hashCode(image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null));
    }
}
