package jdk.internal.loader;

import java.io.IOException;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(Resource.class)
final class ResourcePatch {
    /** The parser's own limit. */
    private static final int LARGEST_CLASS = 64 << 20;

    @Alias native String getName();

    @Alias native int getContentLength() throws IOException;

    @Alias private native byte[] vm$getBytes() throws IOException;

    /** Refuses a class by the size that its jar declares, without inflating it first. */
    @Replace(keepAs = "vm$getBytes")
    public byte[] getBytes() throws IOException {
        if (getContentLength() > LARGEST_CLASS) {
            throw new ClassFormatError(getName() + " is larger than the limit of " + (LARGEST_CLASS >> 20) + " MB");
        }
        return vm$getBytes();
    }
}
