package java.util.concurrent;

import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.util.random.RandomSupport;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(ThreadLocalRandom.class)
final class ThreadLocalRandomSnapshotPatch {
    @Alias private static AtomicLong seeder;

    private static void vm$resume() {
        seeder.set(RandomSupport.mixMurmur64(System.nanoTime()));
        ThreadLocalRandom.localInit();
    }
}
