import java.applet.Applet;

/** Needs a class that only another of its classes names. */
public class Chain extends Applet {
    @Override
    public void init() {
        ChainFirst.run();
    }
}

class ChainFirst {
    static void run() {
        ChainSecond.run();
    }
}

class ChainSecond {
    static void run() {
        System.out.println("second");
    }
}
