package dev.rejoin.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Random;

/** Spoils a target's seeds at random, without looking at the code that they reach. */
final class Mutator {
    private static final int MOST_CHANGES = 3;
    private static final String AWKWARD_BYTES = "\0\1\177\200\377\n\r\t \\\"'%/:.,-_*([{" + Sample.GAP;
    private static final List<String> AWKWARD_NUMBERS =
            List.of("0", "-1", "256", "65536", "2147483648", "9223372036854775808", "1e999", "null");

    private final Random random = new Random(1);
    private final List<String> seeds;

    Mutator(List<byte[]> seeds) {
        this.seeds = seeds.stream().map(seed -> new String(seed, ISO_8859_1)).toList();
    }

    byte[] next() {
        StringBuilder input = new StringBuilder(anyOf(seeds));
        for (int left = 1 + random.nextInt(MOST_CHANGES); left > 0; left--) {
            change(input);
        }
        input.setLength(Math.min(input.length(), Fuzzer.LONGEST_INPUT));
        return input.toString().getBytes(ISO_8859_1);
    }

    private void change(StringBuilder input) {
        int from = random.nextInt(input.length() + 1);
        int to = Math.min(input.length(), from + 1 + random.nextInt(8));
        String awkward = String.valueOf(AWKWARD_BYTES.charAt(random.nextInt(AWKWARD_BYTES.length())));
        switch (random.nextInt(8)) {
            case 0 -> input.replace(from, from + 1, Character.toString(random.nextInt(256)));
            case 1 -> input.replace(from, from + 1, awkward);
            case 2 -> input.insert(from, awkward);
            case 3 -> input.insert(from, anyOf(AWKWARD_NUMBERS));
            case 4 -> input.insert(from, input.substring(from, to).repeat(1 << random.nextInt(10)));
            case 5 -> input.delete(from, to);
            case 6 -> input.setLength(from);
            default -> {
                String other = anyOf(seeds);
                input.replace(from, input.length(), other.substring(random.nextInt(other.length() + 1)));
            }
        }
    }

    private String anyOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
