package dev.rejoin.contracts.game;

import dev.rejoin.contracts.api.InputChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.ScalarToken;
import org.yaml.snakeyaml.tokens.Token;

/** Parses YAML, and explains the places where it differs from what someone who does not know it would expect. */
final class YamlSyntax {
    private static final String QUOTE_HASH = "A '#' after a space starts a comment, so text that has one needs quotes.";

    /** People start a real comment with a space and a word. */
    private static final Pattern LIKE_TEXT = Pattern.compile("[ \\t]+#([^\\s#]| ?[0-9]+\\W*$)");

    private static final String ODD_SPACE = "[\\p{Zs}&&[^ ]]";

    /** One between two words is most likely meant. */
    private static final Pattern STRAY_SPACE =
            Pattern.compile("(?<![\\p{L}\\p{N}])%1$s|%1$s(?![\\p{L}\\p{N}])".formatted(ODD_SPACE));

    private YamlSyntax() {}

    static YamlValue parse(String file, String text) {
        StreamReader reader = new StreamReader(text);
        LoaderOptions options = new LoaderOptions();
        Node root;
        try {
            root = new Composer(new ParserImpl(reader, options), new Resolver(), options).getSingleNode();
        } catch (MarkedYAMLException e) {
            throw syntaxMistake(file, text, e);
        } catch (ReaderException e) {
            int line = (int) text.substring(0, text.indexOf(e.getCodePoint()) + 1)
                    .lines()
                    .count();
            String advice = e.getCodePoint() == 0 ? " Save the file as UTF-8." : "";
            throw new GameFileException(
                    file, line, "the character U+%04X is not allowed.%s".formatted(e.getCodePoint(), advice));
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

    private static GameFileException syntaxMistake(String file, String text, MarkedYAMLException e) {
        String problem = e.getProblem().contains("(TAB)") ? "indent with spaces, not tabs" : e.getProblem();
        Mark at = e.getProblemMark();
        Mark start = e.getContextMark();
        // An unclosed quote or bracket is noticed far below the line that has the mistake.
        String context = start == null || start.getLine() == at.getLine()
                ? ""
                : " (%s that starts on line %d)".formatted(e.getContext(), start.getLine() + 1);
        return new GameFileException(
                file, at.getLine() + 1, "not valid YAML: " + problem + context + "." + hint(text, e));
    }

    /** Text from a web page has spaces that only look plain. The nearest is blamed if plain ones change the outcome. */
    static GameFileException blameOddSpace(String file, String text, GameFileException mistake, Consumer<String> read) {
        List<String> lines = text.lines().toList();
        int line = 0;
        int space = 0;
        for (int i = 0; i < lines.size() && (line == 0 || i < mistake.line); i++) {
            Matcher stray = STRAY_SPACE.matcher(lines.get(i));
            if (stray.find()) {
                line = i + 1;
                space = stray.group().charAt(0);
            }
        }
        if (line == 0) {
            return mistake;
        }
        try {
            read.accept(text.replaceAll(ODD_SPACE, " "));
        } catch (GameFileException other) {
            if (String.valueOf(mistake.getMessage()).replaceAll(ODD_SPACE, " ").equals(other.getMessage())) {
                return mistake;
            }
        }
        String cause = "this line has U+%04X (%s), which YAML does not take for a space. Type a plain space."
                .formatted(space, Character.getName(space).toLowerCase(Locale.ROOT));
        return new GameFileException(file, line, cause);
    }

    /** Where a valid file's text seems to be cut short by a comment, as {@code file:line: remark}. */
    static List<String> textsCutByComments(String file, String text) {
        List<String> remarks = new ArrayList<>();
        ScannerImpl scanner = new ScannerImpl(new StreamReader(text), new LoaderOptions());
        while (!scanner.checkToken(Token.ID.StreamEnd)) {
            if (scanner.getToken() instanceof ScalarToken scalar
                    && scalar.getPlain()
                    && !scalar.getValue().matches("[0-9_,]+")
                    && LIKE_TEXT.matcher(restOfLine(text, scalar.getEndMark())).lookingAt()) {
                remarks.add("%s:%d: this text ends at the '#', and is %s. %s"
                        .formatted(
                                file,
                                scalar.getEndMark().getLine() + 1,
                                InputChecks.quote(scalar.getValue()),
                                QUOTE_HASH));
            }
        }
        return remarks;
    }

    private static String hint(String text, MarkedYAMLException e) {
        Mark start = e.getContextMark();
        if (start != null && restOfLine(text, start).matches("[{\\[][^}\\]]* #.*")) {
            return " " + QUOTE_HASH;
        }
        return restOfLine(text, e.getProblemMark()).startsWith(":")
                ? " Text that has ': ' needs quotes, as in name: \"Star Wars: Battlefront\". Or the line is indented wrongly."
                : "";
    }

    private static String restOfLine(String text, Mark from) {
        return text.substring(text.offsetByCodePoints(0, from.getIndex()))
                .lines()
                .findFirst()
                .orElse("");
    }
}
