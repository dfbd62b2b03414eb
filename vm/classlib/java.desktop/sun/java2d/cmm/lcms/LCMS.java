package sun.java2d.cmm.lcms;

import java.awt.color.CMMException;
import java.awt.color.ICC_Profile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import rebrew.plugin.Attachment;
import rebrew.plugin.Plugin;
import rebrew.plugin.PluginException;
import rebrew.plugin.Values;
import sun.java2d.Disposer;
import sun.java2d.cmm.ColorTransform;
import sun.java2d.cmm.PCMM;
import sun.java2d.cmm.Profile;

/** Colour management. Profiles are bytes in the heap, and the colour plug-in converts between them. */
final class LCMS implements PCMM {
    // The plug-in's operations.
    static final int CHECK = 0;
    private static final int CONVERT = 1;

    private static final int PIXELS_PER_CALL = 1 << 16;
    private static final LCMS INSTANCE = new LCMS();
    private static final AtomicLong lastHandle = new AtomicLong();
    private static final Map<Long, Attachment> transforms = new ConcurrentHashMap<>();

    private LCMS() {}

    static PCMM getModule() {
        return INSTANCE;
    }

    @Override
    public Profile loadProfile(byte[] data) {
        return LCMSProfile.checked(data.clone());
    }

    @Override
    public byte[] getProfileData(Profile profile) {
        return ((LCMSProfile) profile).bytes().clone();
    }

    @Override
    public byte[] getTagData(Profile profile, int signature) {
        return ((LCMSProfile) profile).tag(signature);
    }

    @Override
    public void setTagData(Profile profile, int signature, byte[] data) {
        ((LCMSProfile) profile).setTag(signature, data);
    }

    @Override
    public ColorTransform createTransform(ICC_Profile profile, int intent, int direction) {
        return new LCMSTransform(profile, intent, direction);
    }

    @Override
    public ColorTransform createTransform(ColorTransform[] steps) {
        return new LCMSTransform(steps);
    }

    static LCMSProfile getProfileID(ICC_Profile profile) {
        return new LCMSProfile(profile.getData());
    }

    /** The handle is good for as long as {@code owner} is reachable. */
    static long createTransform(LCMSProfile[] profiles, int intent, int inputFormat, boolean inputInInts,
            int outputFormat, boolean outputInInts, Object owner) {
        Values chain = new Values().add(
                intent, inMemory(inputFormat, inputInInts), inMemory(outputFormat, outputInInts), profiles.length);
        for (LCMSProfile profile : profiles) {
            chain.addArray(profile.bytes());
        }
        long handle = lastHandle.incrementAndGet();
        transforms.put(handle, new Attachment(chain));
        Disposer.addObjectRecord(owner, () -> transforms.remove(handle));
        return handle;
    }

    /** An int's bytes lie in memory from the lowest up. */
    private static int inMemory(int format, boolean inInts) {
        return inInts ? format ^ LCMSImageLayout.DOSWAP : format;
    }

    public static void colorConvert(long handle, LCMSImageLayout from, LCMSImageLayout to) {
        int fromRow = from.width * bytesPerPixel(from.pixelType);
        int toRow = from.width * bytesPerPixel(to.pixelType);
        boolean contiguous = from.nextRowOffset == fromRow && to.nextRowOffset == toRow;
        int step = contiguous ? Math.max(1, PIXELS_PER_CALL / Math.max(1, from.width)) : 1;
        try {
            for (int y = 0; y < from.height; y += step) {
                int rows = Math.min(step, from.height - y);
                int fromOffset = from.offset + y * from.nextRowOffset;
                int toOffset = to.offset + y * to.nextRowOffset;
                Consumer<Values> request = values -> {
                    values.add(CONVERT).addArray(from.dataArray, fromOffset, rows * fromRow);
                    values.addArray(to.dataArray, toOffset, rows * toRow);
                };
                byte[] converted = Plugin.COLOR.call(request, transforms.get(handle)).array();
                Values.copyBytes(converted, 0, to.dataArray, toOffset, converted.length);
            }
        } catch (PluginException failure) {
            throw new CMMException(failure.getMessage());
        }
    }

    /** Little CMS's formats hold the bytes of a sample, the colour channels and the others, from the lowest bit up. */
    private static int bytesPerPixel(int format) {
        return (format & 7) * ((format >> 3 & 15) + (format >> 7 & 7));
    }
}
