package bench;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Random;

/** Library code for which HotSpot has hand-written machine code: big numbers, a digest and Base64. */
final class Cryptography implements Workload {
    private final byte[] message = new byte[1 << 20];
    private final BigInteger modulus = new BigInteger(2048, new Random(13)).setBit(0);

    Cryptography() {
        new Random(17).nextBytes(message);
    }

    @Override
    public long run() throws NoSuchAlgorithmException {
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(Base64.getEncoder().encode(message));
        BigInteger signature = new BigInteger(1, digest).modPow(modulus.shiftRight(1), modulus);
        return signature.pow(40).toString().hashCode();
    }
}
