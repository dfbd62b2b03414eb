package rebrew.awt;

import java.awt.FileDialog;
import java.awt.peer.FileDialogPeer;
import java.io.File;
import java.io.FilenameFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import rebrew.host.PickedFiles;
import rebrew.page.Message;
import rebrew.page.Page;
import sun.awt.AWTAccessor;

/**
 * A FileDialog, which the page shows. What the visitor picks is copied into a new folder of the VM's own files, and
 * what the program writes there goes back as a download.
 */
final class FilePicker extends SoftWindowPeer<FileDialog> implements FileDialogPeer {
    FilePicker(FileDialog target) {
        super(target, Surface.nextFloatingId());
    }

    /** The layer stays hidden, as nothing of this dialog is drawn by Java. */
    @Override
    public void setVisible(boolean visible) {
        if (visible) {
            String name = target.getFile() == null ? "" : new File(target.getFile()).getName();
            String title = target.getTitle() == null ? "" : target.getTitle();
            Page.send(
                    "pickFile", surface.id, target.getMode() == FileDialog.SAVE, target.isMultipleMode(), title, name);
        } else {
            surface.hideFloating();
        }
    }

    /** The message holds a name and contents for each file, and none if the visitor cancelled. */
    void finish(Message message) {
        List<File> files = new ArrayList<>();
        try {
            File folder = PickedFiles.newFolder();
            while (message.hasNext()) {
                File file = new File(folder, message.nextText().replaceAll("[/\\\\\\x00]|^\\.*$", "_"));
                byte[] contents = message.nextBytes();
                if (target.getMode() == FileDialog.LOAD) {
                    Files.write(file.toPath(), contents);
                }
                files.add(file);
            }
            PickedFiles.open(folder, FilePicker::download);
        } catch (IOException failure) {
            files.clear();
            System.err.println("The picked file could not be copied: " + failure.getMessage());
        }
        AWTAccessor.FileDialogAccessor dialogs = AWTAccessor.getFileDialogAccessor();
        dialogs.setDirectory(target, files.isEmpty() ? null : files.get(0).getParent() + File.separator);
        dialogs.setFile(target, files.isEmpty() ? null : files.get(0).getName());
        dialogs.setFiles(target, files.toArray(new File[0]));
        later(() -> target.setVisible(false));
    }

    private static void download(String name, byte[] contents) {
        // Programs make an empty file first, to learn whether they may.
        if (contents.length > 0) {
            Page.send("download", name, contents);
        }
    }

    // The browser chooses the folder and shows every file, and the name is read when the dialog opens.

    @Override
    public void setFile(String file) {}

    @Override
    public void setDirectory(String directory) {}

    @Override
    public void setFilenameFilter(FilenameFilter filter) {}
}
