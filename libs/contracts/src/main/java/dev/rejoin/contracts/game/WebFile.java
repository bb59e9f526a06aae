package dev.rejoin.contracts.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.PatternMatchUtils;

/**
 * An entry of {@code gamespy.files}: something that a title fetches from its publisher's web server.
 *
 * @param path may have one {@code *}, which stands for anything
 * @param base64 the content, unless it is made from the message of the day
 */
public record WebFile(String path, Form form, String base64) {
    private static final Pattern PATH = Pattern.compile("(?=.{2,128}$)(?!/(v1|g|web)/)/[\\w./-]*\\*?[\\w./-]*");
    private static final Pattern MOTD = Pattern.compile("(?i)text|checksummed-text|checksummed-binary");

    public enum Form {
        FIXED,
        MOTD_TEXT,
        MOTD_CHECKSUMMED_TEXT,
        MOTD_CHECKSUMMED_BINARY
    }

    /** The web servers of the time ignored letter case. */
    public boolean matches(String asked) {
        return PatternMatchUtils.simpleMatchIgnoreCase(path, asked);
    }

    public byte[] fixedContent() {
        return Base64.getDecoder().decode(base64);
    }

    static WebFile read(YamlValue value) {
        YamlValue.Fields file = value.fields("path", "motd", "text", "base64");
        String path = file.required("path")
                .matching(PATH, "a path such as /news/*.txt, of up to 128 characters, outside /v1/, /g/ and /web/");
        List<String> sources = Stream.of("motd", "text", "base64")
                .filter(key -> file.optional(key).isPresent())
                .toList();
        if (sources.size() != 1) {
            throw value.mistake("a file needs exactly one of 'motd', 'text' and 'base64'.");
        }
        YamlValue source = file.required(sources.get(0));
        return switch (sources.get(0)) {
            case "motd" -> new WebFile(path, motdForm(source), "");
            case "text" -> fixed(path, lines(source));
            default -> fixed(path, decoded(source));
        };
    }

    private static Form motdForm(YamlValue value) {
        String name = value.matching(MOTD, "text, checksummed-text or checksummed-binary");
        return Form.valueOf("MOTD_" + name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** The last line is ended too, as Generals overwrites a file's last byte even where there is none. */
    private static byte[] lines(YamlValue value) {
        return (value.text(GameFileReader.MAX_BYTES) + "\n")
                .replace("\n", "\r\n")
                .getBytes(UTF_8);
    }

    private static byte[] decoded(YamlValue value) {
        try {
            return Base64.getDecoder()
                    .decode(value.text(GameFileReader.MAX_BYTES).replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw value.mistake("'base64' must be the file's bytes in Base64.");
        }
    }

    private static WebFile fixed(String path, byte[] content) {
        return new WebFile(path, Form.FIXED, Base64.getEncoder().encodeToString(content));
    }
}
