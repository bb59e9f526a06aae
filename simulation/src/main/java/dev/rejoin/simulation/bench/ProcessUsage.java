package dev.rejoin.simulation.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.rejoin.simulation.SimulationException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What some processes have used, from Linux's {@code /proc}.
 *
 * @param roots each counts with its descendants, so none may descend from another
 */
public record ProcessUsage(List<ProcessHandle> roots) {
    private static final double TICKS_PER_SECOND = 100;

    public static boolean isAvailable() {
        return Files.isReadable(Path.of("/proc/self/smaps_rollup"));
    }

    static void requireOpenFiles(int count) {
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                && system.getMaxFileDescriptorCount() < count) {
            throw new SimulationException(
                    "This work needs %d open files, and 'ulimit -Hn' allows %d. Raise that, or lower --scale."
                            .formatted(count, system.getMaxFileDescriptorCount()));
        }
    }

    /** User and system time, with that of children who have ended. */
    double cpuSeconds() {
        return all().mapToLong(process -> ticks(read(process, "stat"), 4)).sum() / TICKS_PER_SECOND;
    }

    /** The part of that which a JVM's compiler threads have taken. */
    double compilingSeconds() {
        ProcessHandle jvm = roots.get(0);
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + jvm.pid(), "task"))) {
            return threads.map(thread -> read(jvm, "task/" + thread.getFileName() + "/stat"))
                            .filter(stat -> stat.contains(" CompilerThre"))
                            .mapToLong(stat -> ticks(stat, 2))
                            .sum()
                    / TICKS_PER_SECOND;
        } catch (IOException e) {
            throw new SimulationException("Cannot watch rejoin serve: " + e.getMessage() + ".", e);
        }
    }

    /** The first process counts whole. The others count their share of shared pages, as PostgreSQL's map the same. */
    long memoryBytes() {
        return residentBytes()
                + all().skip(1)
                        .mapToLong(process -> bytes(process, "smaps_rollup", "Pss:"))
                        .sum();
    }

    /** Of the first process alone. */
    long residentBytes() {
        return bytes(roots.get(0), "status", "VmRSS:");
    }

    private Stream<ProcessHandle> all() {
        return roots.stream()
                .flatMap(root -> Stream.concat(Stream.of(root), root.descendants()))
                .distinct();
    }

    /** The times are in the order user, system, children's user, children's system. */
    private static long ticks(String stat, int times) {
        return Arrays.stream(stat.substring(stat.lastIndexOf(')') + 1).split(" ", -1))
                .skip(12)
                .limit(times)
                .mapToLong(Long::parseLong)
                .sum();
    }

    private static long bytes(ProcessHandle process, String file, String label) {
        return read(process, file)
                .lines()
                .filter(line -> line.startsWith(label))
                .mapToLong(line -> Long.parseLong(line.replaceAll("[^0-9]", "")) * 1024)
                .sum();
    }

    /** Empty if the process has just ended. */
    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
