import java.applet.Applet;
import java.applet.AudioClip;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;

public class Chime extends Applet {
    @Override
    public void init() {
        AudioClip ding = getAudioClip(getCodeBase(), "ding.au");
        addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent click) {
                ding.play();
            }
        });
    }
}
