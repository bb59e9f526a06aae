package dev.rejoin.contracts.game;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.WholeNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in a YAML file that knows its line. Scalars stay as they were typed, so a room called {@code no} or
 * {@code 1.10} keeps its name.
 */
record YamlValue(String file, String label, Node node) {
    private static final Pattern FLAG = Pattern.compile("(?i)true|false|yes|no|on|off");

    GameFileException mistake(String cause) {
        return new GameFileException(file, line(), cause);
    }

    int line() {
        return node.getStartMark().getLine() + 1;
    }

    String text(int maxLength) {
        if (!(node instanceof ScalarNode scalar)) {
            throw mistake(label + " must be text. Put it in quotes.");
        }
        String text = scalar.getValue().strip();
        if (text.codePointCount(0, text.length()) > maxLength) {
            throw mistake("%s may have %d characters.".formatted(label, maxLength));
        }
        if (text.codePoints()
                .anyMatch(c -> (Character.isISOControl(c) && c != '\n' && c != '\t')
                        || Character.getType(c) == Character.SURROGATE)) {
            throw mistake(label + " must not contain control characters.");
        }
        return text;
    }

    String name(int maxLength) {
        String text = text(maxLength);
        if (text.isEmpty() || text.contains("\n") || text.contains("\t")) {
            throw mistake(label + " must be one line of text.");
        }
        return text;
    }

    String matching(Pattern pattern, String expected) {
        String text = text(Integer.MAX_VALUE);
        if (!pattern.matcher(text).matches()) {
            throw mistake("%s must be %s, not %s.".formatted(label, expected, InputChecks.quote(text)));
        }
        return text;
    }

    long number(long min, long max) {
        String text = node instanceof ScalarNode scalar ? scalar.getValue().strip() : "";
        boolean negative = text.startsWith("-") && min < 0;
        return (negative ? -1 : 1)
                * (negative ? WholeNumbers.parse(text.substring(1), -max, -min) : WholeNumbers.parse(text, min, max))
                        .orElseThrow(() -> mistake("%s must be a whole number from %d to %d, not %s."
                                .formatted(label, min, max, InputChecks.quote(text))));
    }

    /** One item may stand without brackets. */
    List<YamlValue> items(String itemLabel, int maxCount) {
        if (!(node instanceof SequenceNode sequence)) {
            if (node instanceof ScalarNode scalar && scalar.getValue().contains(",")) {
                throw mistake(label + " must be a list: lines that start with '- ', or [a, b].");
            }
            return List.of(new YamlValue(file, itemLabel, node));
        }
        if (sequence.getValue().size() > maxCount) {
            throw mistake("%s may have %d items.".formatted(label, maxCount));
        }
        return sequence.getValue().stream()
                .map(item -> new YamlValue(file, itemLabel, item))
                .toList();
    }

    /** Reads {@code list-v2} as the constant {@code LIST_V2}. */
    <E extends Enum<E>> E constant(Class<E> type) {
        List<String> names = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        String name = matching(Pattern.compile("(?i)" + String.join("|", names)), "one of " + String.join(", ", names));
        return type.getEnumConstants()[names.indexOf(name.toLowerCase(Locale.ROOT))];
    }

    boolean flag() {
        return matching(FLAG, "true or false").matches("(?i)true|yes|on");
    }

    /** Reads a mapping whose keys the writer chooses, in the file's order. */
    Map<String, YamlValue> pairs(Pattern keys, String expected, int maxCount) {
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(label + " must be 'key: value' pairs.");
        }
        if (mapping.getValue().size() > maxCount) {
            throw mistake("%s may have %d keys.".formatted(label, maxCount));
        }
        Map<String, YamlValue> values = new LinkedHashMap<>();
        for (NodeTuple pair : pairsOf(mapping)) {
            YamlValue key = new YamlValue(file, "a key of " + label, pair.getKeyNode());
            String name = key.matching(keys, expected);
            if (values.put(name, new YamlValue(file, "'" + name + "'", pair.getValueNode())) != null) {
                throw key.mistake("'" + name + "' is given twice.");
            }
        }
        return values;
    }

    /** Reads a mapping, and refuses a key that is repeated or is none of these. */
    Fields fields(String... keys) {
        if (!(node instanceof MappingNode mapping)) {
            throw mistake("%s must be 'key: value' pairs, with the keys %s.".formatted(label, String.join(", ", keys)));
        }
        Map<String, YamlValue> values = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (NodeTuple pair : pairsOf(mapping)) {
            YamlValue key = new YamlValue(file, "a key", pair.getKeyNode());
            String typed = key.text(Integer.MAX_VALUE);
            String name = Stream.of(keys)
                    .filter(typed.replaceAll("[-_ ]", "")::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> key.mistake("%s is not a key of %s. The keys are: %s.%s"
                            .formatted(
                                    InputChecks.quote(typed),
                                    label,
                                    String.join(", ", keys),
                                    isBare(pair) ? " Inside { }, text with a comma needs quotes." : "")));
            if (!seen.add(name)) {
                throw key.mistake("'" + name + "' is given twice.");
            }
            if (!pair.getValueNode().getTag().equals(Tag.NULL)) {
                values.put(name, new YamlValue(file, "'" + name + "'", pair.getValueNode()));
            }
        }
        return new Fields(this, values);
    }

    /** Inside braces, YAML splits {@code from: 1,000} at the comma, and takes {@code 000} for a key. */
    private static List<NodeTuple> pairsOf(MappingNode mapping) {
        List<NodeTuple> pairs = new ArrayList<>();
        for (NodeTuple pair : mapping.getValue()) {
            int last = pairs.size() - 1;
            if (last >= 0
                    && isBare(pair)
                    && pair.getKeyNode() instanceof ScalarNode group
                    && group.getValue().matches("[0-9]{3}")
                    && pairs.get(last).getValueNode() instanceof ScalarNode number
                    && number.getValue().matches("-?[0-9,]{1,30}")) {
                String whole = number.getValue() + "," + group.getValue();
                Node joined = new ScalarNode(
                        Tag.STR, whole, number.getStartMark(), group.getEndMark(), number.getScalarStyle());
                pairs.set(last, new NodeTuple(pairs.get(last).getKeyNode(), joined));
            } else {
                pairs.add(pair);
            }
        }
        return pairs;
    }

    private static boolean isBare(NodeTuple pair) {
        return pair.getValueNode() instanceof ScalarNode value
                && value.getValue().isEmpty()
                && value.isPlain();
    }

    record Fields(YamlValue owner, Map<String, YamlValue> values) {
        YamlValue required(String key) {
            return optional(key)
                    .orElseThrow(() -> owner.mistake("%s needs a value for '%s'.".formatted(owner.label(), key)));
        }

        Optional<YamlValue> optional(String key) {
            return Optional.ofNullable(values.get(key));
        }

        List<YamlValue> list(String key, String itemLabel, int maxCount) {
            return optional(key).map(value -> value.items(itemLabel, maxCount)).orElse(List.of());
        }

        boolean flag(String key, boolean byDefault) {
            return optional(key).map(YamlValue::flag).orElse(byDefault);
        }

        Optional<String> name(String key, int maxLength) {
            return optional(key).map(value -> value.name(maxLength));
        }

        Optional<String> matching(String key, Pattern pattern, String expected) {
            return optional(key).map(value -> value.matching(pattern, expected));
        }

        <E extends Enum<E>> E constant(String key, E byDefault) {
            return optional(key)
                    .map(value -> value.constant(byDefault.getDeclaringClass()))
                    .orElse(byDefault);
        }

        Optional<Long> number(String key, long min, long max) {
            return optional(key).map(value -> value.number(min, max));
        }

        Optional<Integer> integer(String key, int min, int max) {
            return number(key, min, max).map(Long::intValue);
        }
    }
}
