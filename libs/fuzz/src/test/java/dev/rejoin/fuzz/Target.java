package dev.rejoin.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;

/**
 * A parser, and what must hold whatever it is given.
 *
 * @param seeds valid inputs, from which the fuzzer starts
 * @param allocationPerByte what the parser and its check may allocate for each byte of input, beyond a fixed allowance
 */
public record Target(String name, Check check, List<byte[]> seeds, int allocationPerByte) {
    /** The property that has a regular expression for the names of the targets to run. */
    static final String ONLY = "fuzz.target";

    /** Whatever it throws is a finding. */
    public interface Check {
        /** Says whether the parser took the input. */
        boolean accepts(Sample sample) throws Exception;
    }

    public static Target of(String name, Check check, byte[]... seeds) {
        return new Target(name, check, List.of(seeds), 4096);
    }

    public static Target ofText(String name, Check check, String... seeds) {
        return of(
                name, check, Stream.of(seeds).map(seed -> seed.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    public Target allocating(int perByte) {
        return new Target(name, check, seeds, perByte);
    }

    /** What the static {@code targets()} of those classes give, as far as {@link #ONLY} lets them run. */
    static List<Target> declaredIn(List<String> classes) {
        return classes.stream()
                .flatMap(Target::declaredIn)
                .filter(target -> target.name().matches(System.getProperty(ONLY, ".*")))
                .toList();
    }

    private static Stream<Target> declaredIn(String className) {
        try {
            Method targets = Class.forName(className).getDeclaredMethod("targets");
            targets.setAccessible(true);
            return ((List<?>) targets.invoke(null)).stream().map(Target.class::cast);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot get the targets of " + className, e);
        }
    }
}
