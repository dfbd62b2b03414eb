// options: -Xmx16m
import java.nio.ByteBuffer;

/** Dropped direct buffers make room for new ones, even when the heap itself has no need of a collection. */
public class DirectBuffers {
    public static void main(String[] args) {
        long total = 0;
        for (int count = 0; count < 64; count++) {
            total += ByteBuffer.allocateDirect(1 << 20).capacity();
        }
        System.out.println(total);
    }
}
