import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.sound.midi.MetaMessage;
import javax.sound.midi.MidiEvent;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.Sequence;
import javax.sound.midi.ShortMessage;
import javax.sound.midi.Track;
import javax.sound.sampled.AudioFileFormat.Type;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioFormat.Encoding;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** Writes small files in each variety of the media formats to the folder that it is given, on `java`. */
public final class MediaSamples {
    private static final int SOUND_BYTES = 48;

    private static File folder;
    private static int count;

    private MediaSamples() {}

    public static void main(String[] arguments) throws Exception {
        folder = new File(arguments[0]);
        for (boolean isProgressive : new boolean[] {false, true}) {
            for (String format : List.of("gif", "jpg", "png")) {
                writeImage(format, BufferedImage.TYPE_3BYTE_BGR, isProgressive, null);
            }
        }
        writeImage("jpg", BufferedImage.TYPE_BYTE_GRAY, false, null);
        writeImage("bmp", BufferedImage.TYPE_3BYTE_BGR, false, null);
        writeImage("bmp", BufferedImage.TYPE_BYTE_BINARY, false, null);
        writeImage("bmp", BufferedImage.TYPE_BYTE_INDEXED, false, "BI_RLE8");
        writeImage("bmp", BufferedImage.TYPE_USHORT_565_RGB, false, "BI_BITFIELDS");
        ICC_Profile.getInstance(ColorSpace.CS_GRAY).write(next("icc").getPath());
        ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).write(next("icc").getPath());

        writeSound(Type.AU, Encoding.ULAW, 8);
        writeSound(Type.AU, Encoding.PCM_SIGNED, 16);
        writeSound(Type.WAVE, Encoding.ALAW, 8);
        writeSound(Type.WAVE, Encoding.PCM_SIGNED, 24);
        writeSound(Type.WAVE, Encoding.PCM_FLOAT, 32);
        writeSound(Type.AIFF, Encoding.PCM_SIGNED, 16);
        Sequence tune = new Sequence(Sequence.PPQ, 10);
        Track track = tune.createTrack();
        track.add(new MidiEvent(new MetaMessage(0x51, new byte[] {7, 0, 0}, 3), 0));
        track.add(new MidiEvent(new ShortMessage(ShortMessage.NOTE_ON, 69, 127), 200));
        MidiSystem.write(tune, 1, next("mid"));
    }

    private static File next(String extension) {
        return new File(folder, ++count + "." + extension);
    }

    private static void writeImage(String format, int type, boolean isProgressive, String compression)
            throws IOException {
        BufferedImage image = new BufferedImage(9, 10, type);
        for (int pixel = 0; pixel < 90; pixel++) {
            image.setRGB(pixel % 9, pixel / 9, pixel / 7 * 0x135791);
        }
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        if (settings.canWriteProgressive()) {
            settings.setProgressiveMode(isProgressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
        }
        if (compression != null) {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionType(compression);
        }
        try (ImageOutputStream output = ImageIO.createImageOutputStream(next(format))) {
            writer.setOutput(output);
            writer.write(null, new IIOImage(image, null, null), settings);
        }
    }

    private static void writeSound(Type type, Encoding encoding, int bits) throws IOException {
        AudioFormat format = new AudioFormat(encoding, 8000, bits, 2, bits / 4, 8000, type != Type.WAVE);
        var samples = new ByteArrayInputStream(new byte[SOUND_BYTES]);
        var sound = new AudioInputStream(samples, format, SOUND_BYTES / format.getFrameSize());
        AudioSystem.write(sound, type, next(type.getExtension()));
    }
}
