public class Thrower extends Greeter {
    @Override
    public void init() {
        throw new IllegalStateException("<b>no</b> board");
    }
}
