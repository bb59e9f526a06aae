package dev.rejoin.wire.gamespy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Text of the form {@code \key\value\key\value}. Order is kept, and a key may repeat. The form has no escapes. */
public record BackslashPairs(List<Pair> list) {
    public static final BackslashPairs EMPTY = new BackslashPairs(List.of());
    /** What ends a message in most of the protocols. */
    public static final String FINAL = "\\final\\";

    public record Pair(String key, String value) {}

    public BackslashPairs {
        list = List.copyOf(list);
    }

    public static BackslashPairs of(String key, String value) {
        return EMPTY.with(key, value);
    }

    public static BackslashPairs of(String key, long value) {
        return EMPTY.with(key, value);
    }

    public static BackslashPairs of(Map<String, String> map) {
        return new BackslashPairs(map.entrySet().stream()
                .map(entry -> new Pair(entry.getKey(), entry.getValue()))
                .toList());
    }

    public static BackslashPairs decode(byte[] bytes) {
        return parse(new String(bytes, ISO_8859_1));
    }
    /** Never fails. It skips what precedes the first backslash and pairs without a key. A last key without a value gets an empty one. */
    public static BackslashPairs parse(String text) {
        String[] fields = text.split("\\\\", -1);
        List<Pair> pairs = new ArrayList<>();
        for (int i = 1; i < fields.length; i += 2) {
            if (!fields[i].isEmpty()) {
                pairs.add(new Pair(fields[i], i + 1 < fields.length ? fields[i + 1] : ""));
            }
        }
        return new BackslashPairs(pairs);
    }

    public BackslashPairs with(String key, String value) {
        return with(new BackslashPairs(List.of(new Pair(key, value))));
    }

    public BackslashPairs with(String key, long value) {
        return with(key, Long.toString(value));
    }

    public BackslashPairs with(BackslashPairs more) {
        return new BackslashPairs(
                Stream.concat(list.stream(), more.list.stream()).toList());
    }
    /** The first key, which says what a message is. It is empty if there is none. */
    public String command() {
        return list.isEmpty() ? "" : list.get(0).key();
    }
    /** The first value of a key. Letter case counts. */
    public Optional<String> get(String key) {
        return values(key).findFirst();
    }
    /** Empty unless the key's first value is a decimal that fits. */
    public Optional<Integer> integer(String key) {
        return get(key).filter(text -> text.matches("-?[0-9]{1,10}"))
                .map(Long::parseLong)
                .filter(number -> number == number.intValue())
                .map(Long::intValue);
    }

    public List<String> all(String key) {
        return values(key).toList();
    }

    public List<Map.Entry<String, String>> entries() {
        return list.stream().map(pair -> Map.entry(pair.key(), pair.value())).toList();
    }

    /** In order, with the first value of each key. */
    public Map<String, String> toMap() {
        Map<String, String> map = new LinkedHashMap<>();
        list.forEach(pair -> map.putIfAbsent(pair.key(), pair.value()));
        return map;
    }
    /** So that no value can pose as a key or end the text, a backslash in it goes as a slash and a NUL as a space. */
    public String text() {
        StringBuilder text = new StringBuilder();
        list.forEach(
                pair -> text.append('\\').append(safe(pair.key())).append('\\').append(safe(pair.value())));
        return text.toString();
    }
    /** The bytes of {@link #text}, with a question mark for what Latin-1 lacks. */
    public byte[] encode() {
        return text().getBytes(ISO_8859_1);
    }
    /** As {@link #encode}, followed by {@link #FINAL}. */
    public byte[] message() {
        return (text() + FINAL).getBytes(ISO_8859_1);
    }

    private Stream<String> values(String key) {
        return list.stream().filter(pair -> pair.key().equals(key)).map(Pair::value);
    }

    /** A key or a value as {@link #text} writes it. */
    public static String safe(String text) {
        return text.replace('\\', '/').replace('\0', ' ');
    }
}
