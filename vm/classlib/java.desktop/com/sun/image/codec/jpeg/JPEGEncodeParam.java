package com.sun.image.codec.jpeg;

public interface JPEGEncodeParam extends JPEGDecodeParam {
    /** The quality is from 0 to 1. */
    void setQuality(float quality, boolean forceBaseline);
}
