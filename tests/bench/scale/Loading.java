package scale;

import java.io.IOException;
import java.io.InputStream;

/** Uses what Inputs has put on the class path. */
final class Loading {
    private Loading() {}

    static long classes(int count) throws ReflectiveOperationException {
        long sum = 0;
        for (int number = 0; number < count; number++) {
            sum += Class.forName(Inputs.className(number)).getConstructor().newInstance().hashCode();
        }
        return sum;
    }

    /** Reads every tenth, as a program uses a small part of a large jar. */
    static long resources(int count) throws IOException {
        long sum = 0;
        for (int number = 0; number < count; number += 10) {
            try (InputStream input = Loading.class.getResourceAsStream("/" + Inputs.resourceName(number))) {
                sum += input.readAllBytes()[7];
            }
        }
        return sum;
    }
}
