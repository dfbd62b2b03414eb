package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import rebrew.host.Descriptors;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileKey.class)
final class FileKeyPatch {
    @Alias private long st_ino;

    @Replace
    private void init(FileDescriptor descriptor) throws IOException {
        st_ino = Descriptors.status(IOUtil.fdVal(descriptor)).identity();
    }
}
