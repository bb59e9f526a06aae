package dev.rejoin.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/** Runs the targets. Jazzer takes one entry point for each JVM, so the first byte of its input chooses the target. */
public final class Fuzzer {
    /** The property that has the names of the classes with targets, between commas. */
    static final String CLASSES = "fuzz.classes";

    static final int SHORT_RUNS_PER_TARGET = 500;

    /** Above every limit of a datagram, a line or a request line. */
    static final int LONGEST_INPUT = 9000;

    private static final List<Target> TARGETS =
            Target.declaredIn(List.of(System.getProperty(CLASSES).split(",")));
    private static final int FIXED_ALLOCATION = 1 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long[] RUNS = new long[TARGETS.size()];
    private static final long[] ACCEPTED = new long[TARGETS.size()];

    private Fuzzer() {}

    /** The short pass without Jazzer. */
    public static void main(String[] arguments) throws Exception {
        fuzzerInitialize();
        for (int index = 0; index < TARGETS.size(); index++) {
            List<byte[]> seeds = TARGETS.get(index).seeds();
            Mutator mutator = new Mutator(seeds);
            for (int run = 0; run < SHORT_RUNS_PER_TARGET; run++) {
                runTarget(index, run < seeds.size() ? seeds.get(run) : mutator.next());
            }
        }
        fuzzerTearDown();
        // A library may have left a thread.
        System.exit(0);
    }

    /** A seed that is not valid would leave the fuzzer at the parser's door. */
    public static void fuzzerInitialize() throws Exception {
        for (Target target : TARGETS) {
            for (byte[] seed : target.seeds()) {
                Sample sample = new Sample(seed);
                assertThat(target.check().accepts(sample))
                        .as("%s takes its seed %s", target.name(), sample)
                        .isTrue();
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        if (input.length > 0) {
            runTarget((input[0] & 0xff) % TARGETS.size(), Arrays.copyOfRange(input, 1, input.length));
        }
    }

    private static void runTarget(int index, byte[] input) throws Exception {
        Target target = TARGETS.get(index);
        Sample sample = new Sample(input);
        try {
            RUNS[index]++;
            ACCEPTED[index] += acceptsWithinAllowance(target, sample) ? 1 : 0;
        } catch (Exception | Error finding) {
            finding.addSuppressed(new AssertionError("The target " + target.name() + " was given " + sample));
            throw finding;
        }
    }

    public static void fuzzerTearDown() {
        for (int i = 0; i < TARGETS.size(); i++) {
            System.out.printf(
                    "target %-20s %9d runs %9d accepted%n", TARGETS.get(i).name(), RUNS[i], ACCEPTED[i]);
        }
    }

    private static boolean acceptsWithinAllowance(Target target, Sample sample) throws Exception {
        long allowance = FIXED_ALLOCATION + (long) target.allocationPerByte() * sample.length();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        boolean accepted = target.check().accepts(sample);
        long after = THREADS.getCurrentThreadAllocatedBytes();
        if (after - before > allowance) {
            // The first run may have loaded classes.
            target.check().accepts(sample);
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - after)
                    .as("bytes allocated")
                    .isLessThan(allowance);
        }
        return accepted;
    }
}
