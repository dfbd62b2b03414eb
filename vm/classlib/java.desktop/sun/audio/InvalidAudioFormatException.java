package sun.audio;

import java.io.IOException;

public class InvalidAudioFormatException extends IOException {
    private static final long serialVersionUID = 1;

    public InvalidAudioFormatException() {}

    public InvalidAudioFormatException(String message) {
        super(message);
    }
}
