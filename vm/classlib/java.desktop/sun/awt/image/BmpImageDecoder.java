package sun.awt.image;

import com.sun.imageio.plugins.bmp.BMPImageReader;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ImageConsumer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Hashtable;
import java.util.Set;
import javax.imageio.IIOException;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Gives the Toolkit ImageIO's reader of BMP files, which Microsoft's VM could show. */
final class BmpImageDecoder extends ImageDecoder {
    private static final int PIXELS_START_OFFSET = 10;
    private static final int HEADER_SIZE_OFFSET = 14;
    private static final int COMPRESSION_OFFSET = 30;
    private static final int PIXELS_LENGTH_OFFSET = 34;
    private static final int PROFILE_LENGTH_OFFSET = 130;
    private static final int SIZE_WITH_COMPRESSION = 40;
    private static final int SIZE_WITH_PROFILE = 124;
    /** RLE8, RLE4, JPEG and PNG. */
    private static final Set<Integer> COMPRESSIONS = Set.of(1, 2, 4, 5);

    BmpImageDecoder(InputStreamImageSource source, InputStream input) {
        super(source, input);
    }

    @Override
    public void produceImage() throws IOException {
        try {
            byte[] file = input.readAllBytes();
            checkLengths(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN));
            BMPImageReader reader = new BMPImageReader(null);
            reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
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
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException fault) {
            throw new IIOException("The BMP file is damaged", fault);
        } finally {
            close();
        }
    }

    /** The reader allocates the palette, the compressed pixels and the profile at whatever length the header claims. */
    private static void checkLengths(ByteBuffer file) throws IIOException {
        int headerSize = file.getInt(HEADER_SIZE_OFFSET);
        checkLength(file, PIXELS_START_OFFSET);
        if (headerSize >= SIZE_WITH_COMPRESSION && COMPRESSIONS.contains(file.getInt(COMPRESSION_OFFSET))) {
            checkLength(file, PIXELS_LENGTH_OFFSET);
        }
        if (headerSize >= SIZE_WITH_PROFILE) {
            checkLength(file, PROFILE_LENGTH_OFFSET);
        }
    }

    private static void checkLength(ByteBuffer file, int offset) throws IIOException {
        if (Integer.compareUnsigned(file.getInt(offset), file.limit()) > 0) {
            throw new IIOException("The BMP file is shorter than its header says");
        }
    }
}
