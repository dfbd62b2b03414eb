import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/** StrictMath gives the same bits as the JDK's, on special values and on seeded ones of every size. */
public class StrictMathematics {
    public static void main(String[] arguments) {
        List<DoubleUnaryOperator> functions = List.of(StrictMath::sin, StrictMath::cos, StrictMath::tan,
                StrictMath::asin, StrictMath::acos, StrictMath::atan, StrictMath::log, StrictMath::log10,
                StrictMath::log1p, StrictMath::exp, StrictMath::expm1, StrictMath::sinh, StrictMath::cosh,
                StrictMath::tanh, StrictMath::sqrt, StrictMath::cbrt, StrictMath::rint, StrictMath::floor,
                x
                -> StrictMath.atan2(x, -3),
                x
                -> StrictMath.IEEEremainder(x, 0.7),
                x
                -> StrictMath.pow(x, 2.5),
                x -> Math.fma(x, x, -1), x -> Math.fma(x, -x, 0), x -> Math.fma((float) x, (float) x, -1f));
        double[] special = {0, -0.0, 1, -1, Double.MIN_VALUE, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN};
        for (DoubleUnaryOperator function : functions) {
            SplittableRandom random = new SplittableRandom(1);
            long hash = 0;
            for (int round = 0; round < 2_000; round++) {
                double value = round < special.length
                        ? special[round]
                        : Math.scalb(random.nextDouble() - 0.5, random.nextInt(-30, 70) / 3);
                hash = hash * 31 + Double.doubleToLongBits(function.applyAsDouble(value));
            }
            System.out.println(hash);
        }
    }
}
