package com.sun.image.codec.jpeg;

import java.awt.image.BufferedImage;

final class Settings implements JPEGEncodeParam {
    private final int width;
    private final int height;
    float quality = 0.75f;

    Settings(BufferedImage image) {
        width = image.getWidth();
        height = image.getHeight();
    }

    @Override
    public int getWidth() {
        return width;
    }

    @Override
    public int getHeight() {
        return height;
    }

    @Override
    public void setQuality(float newQuality, boolean forceBaseline) {
        quality = Math.max(0, Math.min(newQuality, 1));
    }
}
