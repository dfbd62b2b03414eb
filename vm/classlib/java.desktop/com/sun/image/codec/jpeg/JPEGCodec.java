package com.sun.image.codec.jpeg;

import java.awt.image.BufferedImage;
import java.io.InputStream;
import java.io.OutputStream;

public class JPEGCodec {
    private JPEGCodec() {}

    public static JPEGImageDecoder createJPEGDecoder(InputStream input) {
        return new Decoder(input);
    }

    public static JPEGImageEncoder createJPEGEncoder(OutputStream output) {
        return new Encoder(output, null);
    }

    public static JPEGImageEncoder createJPEGEncoder(OutputStream output, JPEGEncodeParam settings) {
        return new Encoder(output, settings);
    }

    public static JPEGEncodeParam getDefaultJPEGEncodeParam(BufferedImage image) {
        return new Settings(image);
    }
}
