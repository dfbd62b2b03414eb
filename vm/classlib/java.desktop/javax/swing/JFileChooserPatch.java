package javax.swing;

import java.awt.Component;
import java.awt.FileDialog;
import java.io.File;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import sun.security.action.GetBooleanAction;
import sun.security.action.GetPropertyAction;

/** An applet that has no files of its own to browse asks for the visitor's, as a FileDialog does. */
@Patch(JFileChooser.class)
final class JFileChooserPatch {
    @Alias private native int vm$showOwnDialog(Component parent, String approveText);

    @Replace(keepAs = "vm$showOwnDialog")
    public int showDialog(Component parent, String approveText) {
        JFileChooser chooser = (JFileChooser) (Object) this;
        boolean isInApplet = GetPropertyAction.privilegedGetProperty("javaplugin.version") != null;
        if (!isInApplet || GetBooleanAction.privilegedGetProperty("rebrew.files")
                || !chooser.isFileSelectionEnabled()) {
            return vm$showOwnDialog(parent, approveText);
        }
        int mode = chooser.getDialogType() == JFileChooser.SAVE_DIALOG ? FileDialog.SAVE : FileDialog.LOAD;
        FileDialog dialog = new FileDialog(JOptionPane.getFrameForComponent(parent), chooser.getDialogTitle(), mode);
        dialog.setMultipleMode(chooser.isMultiSelectionEnabled());
        dialog.setFile(chooser.getSelectedFile() == null ? null : chooser.getSelectedFile().getName());
        dialog.setVisible(true);
        File[] files = dialog.getFiles();
        dialog.dispose();
        if (files.length == 0) {
            chooser.cancelSelection();
            return JFileChooser.CANCEL_OPTION;
        }
        chooser.setSelectedFiles(files);
        chooser.approveSelection();
        return JFileChooser.APPROVE_OPTION;
    }
}
