package com.sun.image.codec.jpeg;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;

public interface JPEGImageDecoder {
    InputStream getInputStream();

    /** Null until an image has been decoded. */
    JPEGDecodeParam getJPEGDecodeParam();

    BufferedImage decodeAsBufferedImage() throws IOException;

    Raster decodeAsRaster() throws IOException;
}
