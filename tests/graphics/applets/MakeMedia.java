import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.util.Arrays;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.sound.midi.MidiEvent;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.Sequence;
import javax.sound.midi.ShortMessage;
import javax.sound.midi.Track;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** Writes the images and sounds that the other applets load, on `java`. */
public class MakeMedia {
    public static void main(String[] args) throws Exception {
        for (String format : new String[] {"gif", "jpg", "png", "bmp"}) {
            ImageIO.write(square(Color.GREEN), format, new File(args[0], "green." + format));
        }
        animate(new File(args[0], "blink.gif"), Color.RED, Color.BLUE, Color.YELLOW);

        Sequence tune = new Sequence(Sequence.PPQ, 10);
        Track track = tune.createTrack();
        track.add(new MidiEvent(new ShortMessage(ShortMessage.NOTE_ON, 69, 127), 0));
        track.add(new MidiEvent(new ShortMessage(ShortMessage.NOTE_OFF, 69, 0), 20));
        MidiSystem.write(tune, 1, new File(args[0], "a440.mid"));

        byte[] samples = new byte[4000];
        Arrays.fill(samples, (byte) 0x8f);
        AudioFormat format = new AudioFormat(AudioFormat.Encoding.ULAW, 8012, 8, 1, 1, 8012, true);
        AudioSystem.write(new AudioInputStream(new ByteArrayInputStream(samples), format, samples.length),
                AudioFileFormat.Type.AU, new File(args[0], "level.au"));
    }

    private static BufferedImage square(Color color) {
        BufferedImage image = new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB);
        Graphics2D g = image.createGraphics();
        g.setColor(color);
        g.fillRect(0, 0, 16, 16);
        return image;
    }

    /** Each frame lasts a second. */
    private static void animate(File file, Color... colors) throws Exception {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (ImageOutputStream output = ImageIO.createImageOutputStream(file)) {
            writer.setOutput(output);
            writer.prepareWriteSequence(null);
            for (Color color : colors) {
                BufferedImage frame = square(color);
                IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(frame), null);
                IIOMetadataNode tree = (IIOMetadataNode) metadata.getAsTree(metadata.getNativeMetadataFormatName());
                ((IIOMetadataNode) tree.getElementsByTagName("GraphicControlExtension").item(0))
                        .setAttribute("delayTime", "100");
                metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
                writer.writeToSequence(new IIOImage(frame, null, metadata), null);
            }
            writer.endWriteSequence();
        }
    }
}
