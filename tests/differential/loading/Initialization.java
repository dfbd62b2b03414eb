// gc-stress: 100
/** When classes are initialised, in what order, and what a failure leaves behind (JVMS 5.5). */
public class Initialization {
    static int note(String what) {
        System.out.println(what);
        return 1;
    }

    interface Plain {
        int VALUE = note("Plain");
    }

    interface WithDefault extends Plain {
        int VALUE = note("WithDefault");

        default void method() {}
    }

    static class Base {
        static int inherited = note("Base sees " + Derived.own + " and " + Derived.CONSTANT);
    }

    static class Derived extends Base implements WithDefault {
        static final String CONSTANT = "a constant";
        static int own = note("Derived");
    }

    static class Broken {
        static int value = 1 / (note("Broken") - 1);
    }

    static class Child extends Broken {}

    static class Slow {
        static int value;

        static void touch() {}

        static {
            Thread other = new Thread(Initialization::readSlow);
            other.start();
            try {
                other.join(30);
            } catch (InterruptedException interruption) {
                throw new AssertionError(interruption);
            }
            value = note("Slow");
        }
    }

    static void readSlow() {
        note("the other thread waited for " + Slow.value);
    }

    public static void main(String[] arguments) {
        note("array " + new Derived[1].length + ' ' + Derived.class.getSimpleName());
        note("instance " + (new Derived() instanceof Plain));
        for (int attempt = 0; attempt < 3; attempt++) {
            try {
                note("" + (attempt < 2 ? new Child() : Broken.value));
            } catch (LinkageError error) {
                note(error + " at " + error.getStackTrace()[0] + " from " + error.getCause());
            }
        }
        Slow.touch();
    }
}
