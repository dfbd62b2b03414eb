import java.util.ArrayList;
import java.util.List;

// gc-stress: 5000
/** Object.clone in compiled code: subclasses, old originals, finalizers, and a class that may not be cloned. */
public class Clones {
    static class Plain {
        int number;

        Plain copy() throws CloneNotSupportedException {
            return (Plain) clone();
        }
    }

    static class Piece extends Plain implements Cloneable {
        String name;

        Piece next(int step) throws CloneNotSupportedException {
            number += step;
            Piece copy = (Piece) clone();
            number = -1;
            copy.name = "piece " + copy.number;
            return copy;
        }
    }

    static class King extends Piece {
        long moves = 1L << 40;
    }

    static final class Resource implements Cloneable {
        static final Resource ORIGINAL = new Resource();
        static volatile int strays;

        boolean isCopy;

        /** A wrong guess between the two steps must not leave a second copy behind. */
        static void copy(boolean isRare) throws CloneNotSupportedException {
            Resource copy = (Resource) ORIGINAL.clone();
            if (isRare)
                System.out.println("rare");
            copy.isCopy = true;
        }

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            strays += isCopy ? 0 : 1;
        }
    }

    public static void main(String[] arguments) throws CloneNotSupportedException {
        List<Piece> pieces = new ArrayList<>(List.of(new Piece(), new King()));
        long sum = 0;
        for (int round = 0; round < 30_000; round++) {
            Piece piece = pieces.get(round % 2).next(round % 5);
            pieces.set(round % 2, piece);
            sum += piece.number + piece.name.hashCode() + (piece instanceof King king ? king.moves++ : 0);
            try {
                sum += (round % 1000 == 999 ? new Plain() : piece).copy().number;
            } catch (CloneNotSupportedException refusal) {
                sum += refusal.getMessage().hashCode();
            }
        }
        System.out.println(sum);
        for (int round = 0; round < 12_000; round++)
            Resource.copy(round == 11_990);
        System.gc();
        System.runFinalization();
        System.out.println(Resource.strays + " strays");
    }
}
