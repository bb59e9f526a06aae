package dev.rejoin.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;

/** The properties that many parsers share. */
public final class Checks {
    private static final int LONGEST_REFUSAL = 1000;

    private Checks() {}

    /** Lets only the declared refusal pass, and only as one short line, since it goes to players and into logs. */
    public static <T> Optional<T> unlessRefused(Class<? extends Exception> declared, Callable<T> parse)
            throws Exception {
        try {
            return Optional.of(parse.call());
        } catch (Exception e) {
            if (!declared.isInstance(e)) {
                throw e;
            }
            assertThat(e.getMessage()).isNotBlank().hasSizeLessThan(LONGEST_REFUSAL);
            assertThat(e.getMessage().chars().noneMatch(c -> c < ' '))
                    .as("no control character in: %s", e.getMessage())
                    .isTrue();
            return Optional.empty();
        }
    }

    /** Whatever is decoded can be encoded, and comes back the same. */
    public static <W, T> Optional<T> decodesAndEncodes(
            W input, Function<W, Optional<T>> decode, Function<T, W> encode) {
        Optional<T> message = decode.apply(input);
        message.ifPresent(read -> assertThat(decode.apply(encode.apply(read))).contains(read));
        return message;
    }

    /**
     * A stream gives the same frames whole, byte by byte and in uneven pieces, or is refused in each.
     *
     * @param newReader gives a connection's reader, which refuses with an {@link IllegalArgumentException}
     */
    public static <T> List<T> sameHoweverCut(byte[] stream, Supplier<Function<byte[], List<T>>> newReader) {
        Random uneven = new Random(Arrays.hashCode(stream));
        Optional<List<T>> whole = frames(stream, newReader.get(), () -> stream.length);
        assertThat(frames(stream, newReader.get(), () -> 1)).isEqualTo(whole);
        assertThat(frames(stream, newReader.get(), () -> 1 + uneven.nextInt(40)))
                .isEqualTo(whole);
        return whole.orElse(List.of());
    }

    /** The textbook way to match wildcards, against which the quick ones are held. */
    public static boolean matchesWildcards(int[] pattern, int[] text, char many, char one) {
        boolean[] matched = new boolean[text.length + 1];
        matched[0] = true;
        for (int symbol : pattern) {
            if (symbol == many) {
                for (int i = 1; i <= text.length; i++) {
                    matched[i] |= matched[i - 1];
                }
            } else {
                for (int i = text.length; i >= 0; i--) {
                    matched[i] = i > 0 && matched[i - 1] && (symbol == one || symbol == text[i - 1]);
                }
            }
        }
        return matched[text.length];
    }

    private static <T> Optional<List<T>> frames(
            byte[] stream, Function<byte[], List<T>> reader, Supplier<Integer> size) {
        List<T> frames = new ArrayList<>();
        try {
            for (int at = 0; at < stream.length; ) {
                int end = Math.min(stream.length, at + size.get());
                frames.addAll(reader.apply(Arrays.copyOfRange(stream, at, end)));
                at = end;
            }
            return Optional.of(frames);
        } catch (IllegalArgumentException tooLong) {
            assertThat(tooLong).hasMessageEndingWith(" bytes.");
            return Optional.empty();
        }
    }
}
