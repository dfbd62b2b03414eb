package bench;

import java.util.Random;

/** A scripting language's evaluator: calls on many kinds of node, type tests, and boxed numbers. */
final class TreeInterpreter implements Workload {
    private abstract static class Node {
        abstract Object evaluate(Object[] variables);
    }

    private static final class Constant extends Node {
        private final Object value;

        Constant(Object value) {
            this.value = value;
        }

        @Override
        Object evaluate(Object[] variables) {
            return value;
        }
    }

    private final Random random = new Random(11);
    private final Node program = generate(11);

    private Node generate(int depth) {
        int slot = random.nextInt(8);
        if (depth == 0) {
            return slot < 3 ? new Constant(slot == 0 ? (Object) 0.5 : (Object) (slot * 100)) : new Node() {
                @Override
                Object evaluate(Object[] variables) {
                    return variables[slot];
                }
            };
        }
        Node left = generate(depth - 1);
        Node right = generate(depth - 1);
        return switch (random.nextInt(4)) {
            case 0 -> assignment(slot, left, right);
            case 1 -> lesser(left, right);
            default -> sum(left, right);
        };
    }

    private static Node assignment(int slot, Node value, Node rest) {
        return new Node() {
            @Override
            Object evaluate(Object[] variables) {
                variables[slot] = ((Number) value.evaluate(variables)).intValue() % 1000;
                return rest.evaluate(variables);
            }
        };
    }

    private static Node lesser(Node left, Node right) {
        return new Node() {
            @Override
            Object evaluate(Object[] variables) {
                Number first = (Number) left.evaluate(variables);
                Number second = (Number) right.evaluate(variables);
                return first.doubleValue() < second.doubleValue() ? first : second;
            }
        };
    }

    private static Node sum(Node left, Node right) {
        return new Node() {
            @Override
            Object evaluate(Object[] variables) {
                Object first = left.evaluate(variables);
                Object second = right.evaluate(variables);
                if (first instanceof Integer whole && second instanceof Integer other) {
                    return whole + other;
                }
                return ((Number) first).doubleValue() + ((Number) second).doubleValue();
            }
        };
    }

    @Override
    public long run() {
        Object[] variables = {1, 2, 3, 4, 5, 6, 7, 8};
        long sum = 0;
        for (int round = 0; round < 1000; round++) {
            variables[round % 8] = round;
            sum += ((Number) program.evaluate(variables)).longValue();
        }
        return sum;
    }
}
