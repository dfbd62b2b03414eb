import java.applet.Applet;
import java.awt.Color;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuItem;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;

/** Opens a yellow frame, whose menu opens a modal dialog. */
public class Windows extends Applet {
    private static final WindowAdapter CLOSER = new WindowAdapter() {
        @Override
        public void windowClosing(WindowEvent event) {
            event.getWindow().dispose();
        }
    };

    @Override
    public void start() {
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent press) {
                System.out.println("applet pressed");
            }
        });
        Frame frame = new Frame("<i>Editor</i>");
        frame.setMenuBar(new MenuBar());
        frame.getMenuBar().add(new Menu("File")).add(new MenuItem("Ask")).addActionListener(event -> ask(frame));
        frame.setBackground(Color.YELLOW);
        frame.setBounds(350, 100, 260, 200);
        frame.addWindowListener(CLOSER);
        frame.addComponentListener(new ComponentAdapter() {
            @Override
            public void componentMoved(ComponentEvent event) {
                System.out.println("moved to " + frame.getX() + "," + frame.getY());
            }
        });
        frame.setVisible(true);
    }

    private static void ask(Frame owner) {
        Dialog dialog = new Dialog(owner, "Question", true);
        dialog.setBounds(400, 300, 220, 100);
        dialog.addWindowListener(CLOSER);
        dialog.setVisible(true);
        System.out.println("answered");
    }
}
