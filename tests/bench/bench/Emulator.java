package bench;

import java.util.Arrays;
import java.util.Random;

/** An 8-bit processor's fetch and switch loop, with registers in fields, running a seeded program from ROM. */
final class Emulator implements Workload {
    private static final int ROM_SIZE = 512;

    private final byte[] rom = new byte[ROM_SIZE];
    private final byte[] ram = new byte[4096];
    private int counter;
    private int accumulator;
    private int index;
    private int stack;
    private boolean carry;
    private boolean zero;
    private long cycles;

    Emulator() {
        new Random(3).nextBytes(rom);
    }

    @Override
    public long run() {
        Arrays.fill(ram, (byte) 1);
        counter = accumulator = index = stack = 0;
        carry = zero = false;
        for (cycles = 0; cycles < 20_000_000;) {
            cycles += step();
        }
        return Arrays.hashCode(ram) + accumulator + cycles;
    }

    private int step() {
        int opcode = fetch();
        switch (opcode & 15) {
        case 0 -> load(fetch());
        case 1 -> load(read(address(opcode)));
        case 2 -> write(address(opcode), accumulator);
        case 3 -> add(fetch());
        case 4 -> add(read(address(opcode)));
        case 5 -> add(~read(address(opcode)) & 255);
        case 6 -> load(accumulator ^ read(address(opcode)));
        case 7 -> load(accumulator | fetch());
        case 8 -> add(accumulator);
        case 9 -> index = index + 1 & 255;
        case 10 -> index = accumulator;
        case 11 -> write(256 + (--stack & 255), accumulator);
        case 12 -> load(read(256 + (stack++ & 255)));
        case 13 -> skipIf(zero);
        case 14 -> skipIf(carry);
        default -> write(address(opcode), read(index) + 1);
        }
        return 2 + (opcode & 3);
    }

    private int fetch() {
        return rom[counter++ & ROM_SIZE - 1] & 255;
    }

    private int address(int opcode) {
        return (opcode >> 4 << 8) + fetch() + index;
    }

    private int read(int address) {
        return ram[address & 4095] & 255;
    }

    private void write(int address, int value) {
        ram[address & 4095] = (byte) value;
    }

    private void load(int value) {
        accumulator = value & 255;
        zero = accumulator == 0;
    }

    private void add(int value) {
        int sum = accumulator + value + (carry ? 1 : 0);
        carry = sum > 255;
        load(sum);
    }

    private void skipIf(boolean condition) {
        int distance = fetch() & 7;
        if (condition) {
            counter += distance;
        }
    }
}
