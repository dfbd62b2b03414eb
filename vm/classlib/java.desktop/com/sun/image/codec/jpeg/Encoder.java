package com.sun.image.codec.jpeg;

import com.sun.imageio.plugins.jpeg.JPEGImageWriter;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriteParam;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

final class Encoder implements JPEGImageEncoder {
    private final OutputStream output;
    private JPEGEncodeParam settings;

    Encoder(OutputStream output, JPEGEncodeParam settings) {
        this.output = output;
        this.settings = settings;
    }

    static BufferedImage toGrayOrRgb(BufferedImage image) {
        if (image.getType() == BufferedImage.TYPE_BYTE_GRAY || image.getType() == BufferedImage.TYPE_INT_RGB) {
            return image;
        }
        BufferedImage copy = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
        copy.createGraphics().drawImage(image, 0, 0, null);
        return copy;
    }

    @Override
    public OutputStream getOutputStream() {
        return output;
    }

    @Override
    public JPEGEncodeParam getDefaultJPEGEncodeParam(BufferedImage image) {
        return new Settings(image);
    }

    @Override
    public JPEGEncodeParam getJPEGEncodeParam() {
        return settings;
    }

    @Override
    public void setJPEGEncodeParam(JPEGEncodeParam newSettings) {
        settings = newSettings;
    }

    @Override
    public void encode(BufferedImage image) throws IOException {
        encode(image, settings);
    }

    @Override
    public void encode(BufferedImage image, JPEGEncodeParam chosen) throws IOException {
        JPEGImageWriter writer = new JPEGImageWriter(null);
        ImageWriteParam choice = writer.getDefaultWriteParam();
        if (chosen instanceof Settings own) {
            choice.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            choice.setCompressionQuality(own.quality);
        }
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(output)) {
            writer.setOutput(stream);
            writer.write(null, new IIOImage(toGrayOrRgb(image), null, null), choice);
        }
    }
}
