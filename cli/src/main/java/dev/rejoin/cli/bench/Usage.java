package dev.rejoin.cli.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What some processes have used, from Linux's {@code /proc}. */
final class Usage {
    private static final double TICKS_PER_SECOND = 100;

    private final List<ProcessHandle> roots;

    /** Each counts with its descendants, so none may descend from another. */
    Usage(List<ProcessHandle> roots) {
        this.roots = roots;
    }

    static boolean isAvailable() {
        return Files.isReadable(Path.of("/proc/self/smaps_rollup"));
    }

    /** User and system time, with that of children who have ended. */
    double cpuSeconds() {
        return all().mapToLong(process -> {
                            String stat = read(process, "stat");
                            return Arrays.stream(stat.substring(stat.lastIndexOf(')') + 1)
                                            .split(" ", -1))
                                    .skip(12)
                                    .limit(4)
                                    .mapToLong(Long::parseLong)
                                    .sum();
                        })
                        .sum()
                / TICKS_PER_SECOND;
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
