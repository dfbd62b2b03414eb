sealed interface Shapes {
    String NAME = "shape";

    default int corners() {
        return hidden(3);
    }

    private static int hidden(int depth) {
        return depth == 0 ? NAME.length() : hidden(depth - 1) + 1;
    }

    static Object pick(int which) {
        return which > 5 ? Kind.values()[0] : new Object() {};
    }

    enum Kind implements Shapes { ROUND }
}
