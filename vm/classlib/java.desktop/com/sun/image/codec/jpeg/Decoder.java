package com.sun.image.codec.jpeg;

import com.sun.imageio.plugins.jpeg.JPEGImageReader;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;
import javax.imageio.IIOException;
import javax.imageio.stream.MemoryCacheImageInputStream;

final class Decoder implements JPEGImageDecoder {
    private final InputStream input;
    private Settings settings;

    Decoder(InputStream input) {
        this.input = input;
    }

    @Override
    public InputStream getInputStream() {
        return input;
    }

    @Override
    public JPEGDecodeParam getJPEGDecodeParam() {
        return settings;
    }

    /** Programs expect a colour image's pixels to be ints. */
    @Override
    public BufferedImage decodeAsBufferedImage() throws IOException {
        JPEGImageReader reader = new JPEGImageReader(null);
        reader.setInput(new MemoryCacheImageInputStream(input));
        try {
            BufferedImage image = reader.read(0);
            settings = new Settings(image);
            return Encoder.toGrayOrRgb(image);
        } catch (IIOException damaged) {
            throw new ImageFormatException(damaged.getMessage());
        }
    }

    @Override
    public Raster decodeAsRaster() throws IOException {
        return decodeAsBufferedImage().getRaster();
    }
}
