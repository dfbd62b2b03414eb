package java.awt;

import java.awt.peer.ComponentPeer;
import rebrew.awt.widgets.SoftTextArea;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/**
 * Edits a showing area's text in its peer alone. The JDK also makes three copies of all the text for each line that a
 * log appends, though it asks the peer again before any use of them.
 */
@Patch(TextArea.class)
final class TextAreaPatch {
    @Alias ComponentPeer peer;

    @Alias native String getText();

    @Alias native void originalReplaceText(String text, int start, int end);

    @Replace
    synchronized void appendText(String text) {
        insertText(text, peer instanceof SoftTextArea area ? area.length() : getText().length());
    }

    @Replace
    synchronized void insertText(String text, int position) {
        edit(text, position, position);
    }

    @Replace(keepAs = "originalReplaceText")
    synchronized void replaceText(String text, int start, int end) {
        edit(text, start, end);
    }

    private void edit(String text, int start, int end) {
        if (peer instanceof SoftTextArea area && 0 <= start && start <= end && end <= area.length()) {
            area.replaceRange(text, start, end);
        } else {
            // This brings the JDK's copy up to date, against which it checks the range.
            getText();
            originalReplaceText(text, start, end);
        }
    }
}
