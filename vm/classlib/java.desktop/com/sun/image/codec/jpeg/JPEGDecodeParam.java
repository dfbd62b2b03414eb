package com.sun.image.codec.jpeg;

public interface JPEGDecodeParam {
    int getWidth();

    int getHeight();
}
