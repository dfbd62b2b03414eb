import java.util.List;
import java.util.function.Supplier;

/** The text of each NullPointerException that the VM throws (JEP 358). */
public class NullMessages {
    static NullMessages shared;
    static int[][] grid = new int[3][];
    static String text;
    NullMessages next;
    NullMessages[] children;
    long total;
    int index;

    static void show(Runnable action) {
        try {
            action.run();
            System.out.println("nothing thrown");
        } catch (NullPointerException error) {
            System.out.println(error.getMessage());
        }
    }

    static <T> T none() {
        return null;
    }

    static NullMessages find(String name, Object[] keys, StringBuilder into, List<?> list, double weight) {
        return null;
    }

    void parameters(long first, String second, String third, boolean replace) {
        if (replace)
            third = null;
        second.concat(third.trim());
    }

    static void variables(int which, NullMessages parameter) {
        NullMessages local = null;
        for (int turn = 0; turn < 2; turn++) {
            if (which == 0)
                local.total = 1;
            if (which == 1 && turn == 1)
                parameter.index++;
            if (which == 2)
                (turn == 0 ? local : parameter).index = 2;
            parameter = null;
        }
    }

    static int afterBranch(int[] parameter, boolean replace) {
        if (replace) {
            parameter = null;
        } else {
            Thread.yield();
        }
        return parameter.length;
    }

    static void afterHandler(String parameter) {
        try {
            parameter = null;
            throw new IllegalStateException();
        } catch (IllegalStateException expected) {
            parameter.length();
        }
    }

    void own() {
        children[index].next = this;
    }

    static void arrays() {
        show(() -> System.out.println(NullMessages.<int[]>none()[0]));
        show(() -> System.out.println(NullMessages.<boolean[]>none()[0]));
        show(() -> System.out.println(NullMessages.<char[]>none()[0]));
        show(() -> System.out.println(NullMessages.<Object[]>none().length));
        show(() -> NullMessages.<long[]>none()[0] = 1);
        show(() -> NullMessages.<double[]>none()[0] = 1);
        show(() -> NullMessages.<float[]>none()[0]++);
        show(() -> NullMessages.<short[]>none()[0] = 1);
        show(() -> NullMessages.<String[]>none()[0] = "");
        show(() -> grid[1][0]++);
        show(() -> grid[grid.length - 1][0]++);
        show(() -> grid[new NullMessages().index][0]++);
        show(() -> grid["".length()][0]++);
        show(() -> (new int[300][])[200][0]++);
        int[] indexes = {0};
        show(() -> grid[indexes[indexes[0]]][0]++);
        show(() -> NullMessages.<int[]>none().clone());
    }

    public static void main(String[] args) {
        arrays();
        NullMessages chain = new NullMessages();
        NullMessages last = chain;
        for (int count = 0; count < 6; count++)
            last = last.next = new NullMessages();
        show(() -> shared.own());
        show(() -> text.isEmpty());
        show(() -> ((String) null).length());
        show(chain::own);
        show(() -> chain.next.next.children[0].own());
        show(() -> chain.next.next.next.next.next.next.next.total++);
        show(() -> find("", null, null, null, 0).next = null);
        show(() -> NullMessages.<List<String>>none().add(0, ""));
        show(() -> NullMessages.<Object>none().equals(""));
        show(() -> System.out.println(NullMessages.<Integer>none() + 1));
        show(() -> afterBranch(null, false));
        show(() -> chain.parameters(0, null, "", false));
        show(() -> chain.parameters(0, "", null, false));
        show(() -> chain.parameters(0, "", "", true));
        for (int which : new int[] {0, 1, 2})
            show(() -> variables(which, chain));
        show(() -> afterHandler(""));
        show(() -> {
            synchronized (shared) {
                System.out.println();
    }
});
show(() -> { throw NullMessages.<RuntimeException>none(); });
show(() -> { throw new NullPointerException(); });
show(() -> { throw NullMessages.<Supplier<NullPointerException>>pick(NullPointerException::new).get(); });
show(() -> System.arraycopy(null, 0, grid, 0, 0));
show(() -> NullMessages.<java.util.function.Function<String, String>>pick(String::trim).apply(null));
}

static <T> T pick(T value) {
    return value;
}
}
