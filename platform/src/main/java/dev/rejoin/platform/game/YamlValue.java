package dev.rejoin.platform.game;

import dev.rejoin.platform.api.Input;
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
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * A value in a YAML file that knows its line. Scalars stay as they were typed, so a room called {@code no} or
 * {@code 1.10} keeps its name.
 */
record YamlValue(String file, String label, Node node) {
    private static final Pattern FLAG = Pattern.compile("(?i)true|false|yes|no|on|off");

    static YamlValue parse(String file, String text) {
        StreamReader reader = new StreamReader(text);
        LoaderOptions options = new LoaderOptions();
        Node root;
        try {
            root = new Composer(new ParserImpl(reader, options), new Resolver(), options).getSingleNode();
        } catch (MarkedYAMLException e) {
            throw syntaxMistake(file, e);
        } catch (ReaderException e) {
            throw new GameFileException(
                    file,
                    FileText.lineAt(text, text.codePointCount(0, Math.max(0, text.indexOf(e.getCodePoint())))),
                    "the character U+%04X is not allowed.".formatted(e.getCodePoint()));
        } catch (YAMLException e) {
            throw new GameFileException(file, reader.getLine() + 1, "not valid YAML: " + e.getMessage() + ".");
        } catch (RuntimeException e) {
            // SnakeYAML lets the failures of its own helpers through, such as that of parsing a number.
            throw new GameFileException(
                    file, reader.getLine() + 1, "not valid YAML: a \\ escape or a ! tag cannot be read.");
        }
        if (root == null) {
            throw new GameFileException(file, 1, "the file is empty. A game needs at least 'id' and 'name'.");
        }
        return new YamlValue(file, "the game", root);
    }

    private static GameFileException syntaxMistake(String file, MarkedYAMLException e) {
        String problem = e.getProblem().contains("(TAB)") ? "indent with spaces, not tabs" : e.getProblem();
        Mark at = e.getProblemMark();
        Mark start = e.getContextMark();
        // An unclosed quote or bracket is noticed far below the line that has the mistake.
        String context = start == null || start.getLine() == at.getLine()
                ? ""
                : " (%s that starts on line %d)".formatted(e.getContext(), start.getLine() + 1);
        return new GameFileException(file, at.getLine() + 1, "not valid YAML: " + problem + context + ".");
    }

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
            throw mistake("%s must be %s, not %s.".formatted(label, expected, Input.quote(text)));
        }
        return text;
    }

    long number(long min, long max) {
        String text = node instanceof ScalarNode scalar ? scalar.getValue().strip() : "";
        String digits = text.replace("_", "");
        if (digits.matches("0|[1-9][0-9]{0,17}") && Long.parseLong(digits) >= min && Long.parseLong(digits) <= max) {
            return Long.parseLong(digits);
        }
        throw mistake("%s must be a whole number from %d to %d, not %s.".formatted(label, min, max, Input.quote(text)));
    }

    List<YamlValue> items(String itemLabel, int maxCount) {
        if (!(node instanceof SequenceNode sequence)) {
            throw mistake(label + " must be a list: lines that start with '- ', or [a, b].");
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
        String name = matching(Pattern.compile(String.join("|", names)), "one of " + String.join(", ", names));
        return type.getEnumConstants()[names.indexOf(name)];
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
        for (NodeTuple pair : mapping.getValue()) {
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
        for (NodeTuple pair : mapping.getValue()) {
            YamlValue key = new YamlValue(file, "a key", pair.getKeyNode());
            String name = key.text(Integer.MAX_VALUE);
            if (!List.of(keys).contains(name)) {
                throw key.mistake("%s is not a key of %s. The keys are: %s."
                        .formatted(Input.quote(name), label, String.join(", ", keys)));
            }
            if (!seen.add(name)) {
                throw key.mistake("'" + name + "' is given twice.");
            }
            if (!pair.getValueNode().getTag().equals(Tag.NULL)) {
                values.put(name, new YamlValue(file, "'" + name + "'", pair.getValueNode()));
            }
        }
        return new Fields(this, values);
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

        Optional<Integer> integer(String key, int min, int max) {
            return optional(key).map(value -> (int) value.number(min, max));
        }
    }
}
