package com.sun.image.codec.jpeg;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;

public interface JPEGImageEncoder {
    OutputStream getOutputStream();

    JPEGEncodeParam getDefaultJPEGEncodeParam(BufferedImage image);

    JPEGEncodeParam getJPEGEncodeParam();

    void setJPEGEncodeParam(JPEGEncodeParam settings);

    void encode(BufferedImage image) throws IOException;

    void encode(BufferedImage image, JPEGEncodeParam settings) throws IOException;
}
