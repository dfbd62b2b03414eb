package sun.awt.image;

import com.sun.imageio.plugins.bmp.BMPImageReader;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ImageConsumer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Hashtable;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Gives the Toolkit ImageIO's reader of BMP files, which Microsoft's VM could show. */
final class BmpImageDecoder extends ImageDecoder {
    BmpImageDecoder(InputStreamImageSource source, InputStream input) {
        super(source, input);
    }

    @Override
    public void produceImage() throws IOException {
        try {
            BMPImageReader reader = new BMPImageReader(null);
            reader.setInput(new MemoryCacheImageInputStream(input));
            setDimensions(reader.getWidth(0), reader.getHeight(0));
            setProperties(new Hashtable<>());
            setColorModel(ColorModel.getRGBdefault());
            setHints(ImageConsumer.TOPDOWNLEFTRIGHT | ImageConsumer.COMPLETESCANLINES | ImageConsumer.SINGLEPASS
                    | ImageConsumer.SINGLEFRAME);
            headerComplete();
            BufferedImage image = reader.read(0);
            int[] colors = (int[]) Plane.ofColors(image).samples();
            setPixels(
                    0, 0, image.getWidth(), image.getHeight(), ColorModel.getRGBdefault(), colors, 0, image.getWidth());
            imageComplete(ImageConsumer.STATICIMAGEDONE, true);
        } finally {
            close();
        }
    }
}
