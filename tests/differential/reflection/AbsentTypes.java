// uses: Assembler MemoryLoader
import java.io.InputStream;

/** Public members can be called by reflection, however often, although private ones name a class that is absent. */
public class AbsentTypes {
    static class Absent {}

    public static class Holder {
        public Holder() {}

        private Holder(Absent absent) {}

        public int twice(int value) {
            return 2 * value;
        }

        private void twice(Absent absent) {}
    }

    public static void main(String[] args) throws Exception {
        String name = "AbsentTypes$Holder";
        Class<?> holder;
        try (InputStream file = AbsentTypes.class.getResourceAsStream(name + ".class")) {
            holder = new MemoryLoader().add(name, file.readAllBytes()).loadClass(name);
        }
        int sum = 0;
        for (int call = 0; call < 50; call++) {
            sum += (int) holder.getMethod("twice", int.class).invoke(holder.getConstructor().newInstance(), call);
        }
        System.out.println(sum);
    }
}
