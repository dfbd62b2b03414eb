package com.sun.image.codec.jpeg;

public class ImageFormatException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ImageFormatException() {}

    public ImageFormatException(String message) {
        super(message);
    }
}
