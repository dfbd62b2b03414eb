record Dynamic(int count, String name, double[] values) implements Runnable {
    @Override
    public void run() {
        Comparable<String> order = name::compareTo;
        Runnable step = () -> values[0] += order.compareTo(name + count + values.length * 0.5);
        step.run();
    }
}
