public class Thrower extends Greeter {
    @Override
    @SuppressWarnings("deprecation")
    public void init() {
        if (getParameter("stops") != null) {
            Thread.currentThread().stop();
        }
        throw new IllegalStateException("<b>no</b> board");
    }
}
