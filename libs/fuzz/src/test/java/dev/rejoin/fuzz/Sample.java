package dev.rejoin.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One input from the fuzzer. A target that needs several values finds them between {@link #GAP}s. */
public final class Sample {
    public static final String GAP = "\u001f";

    private final byte[] bytes;

    Sample(byte[] bytes) {
        this.bytes = bytes;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public int length() {
        return bytes.length;
    }

    /** As the old protocols read text. */
    public String latin1() {
        return new String(bytes, ISO_8859_1);
    }

    public String utf8() {
        return new String(bytes, UTF_8);
    }

    public List<Sample> parts() {
        return Stream.of(latin1().split(GAP, -1))
                .map(part -> new Sample(part.getBytes(ISO_8859_1)))
                .toList();
    }

    /** Empty if there are not that many. */
    public Sample part(int index) {
        List<Sample> parts = parts();
        return index < parts.size() ? parts.get(index) : new Sample(new byte[0]);
    }

    /** A Java literal of the bytes as Latin-1, to paste into a regression test. */
    @Override
    public String toString() {
        return latin1().chars()
                .mapToObj(c -> c == '\\' || c == '"'
                        ? "\\" + (char) c
                        : c >= ' ' && c <= '~' ? Character.toString(c) : "\\%03o".formatted(c))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
