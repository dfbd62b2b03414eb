import java.applet.Applet;

/** Needs nothing newer than Java 1.0, so that a test can give it that release's class-file version. */
public class Formula extends Applet {
    @Override
    public void init() {
        System.out.println(Float.valueOf("1.5*B2"));
        System.out.println(Double.valueOf("-2e3 metres"));
    }
}
