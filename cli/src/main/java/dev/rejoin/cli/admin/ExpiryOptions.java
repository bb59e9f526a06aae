package dev.rejoin.cli.admin;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.api.InputChecks;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** The two ways to say when something ends. */
final class ExpiryOptions {
    private static final Pattern LENGTH = Pattern.compile("([1-9][0-9]{0,4})([smhdw])");
    private static final Map<String, Long> SECONDS = Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L, "w", 604_800L);

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--for", paramLabel = "LENGTH", description = "How long from now, such as 30m, 12h, 7d or 2w.")
    private @Nullable String length;

    @Option(names = "--until", paramLabel = "TIME", description = "The end, such as 2026-12-31T20:00:00Z.")
    private @Nullable String until;

    /** Null if it has no end. */
    @Nullable
    String end() {
        if (length == null) {
            return until;
        }
        if (until != null) {
            throw new ParameterException(spec.commandLine(), "Give --for or --until, not both.");
        }
        Matcher parts = LENGTH.matcher(length);
        if (!parts.matches()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--for must be a length such as 30m, 12h, 7d or 2w, not " + InputChecks.quote(length) + ".");
        }
        long seconds = Long.parseLong(parts.group(1)) * requireNonNull(SECONDS.get(parts.group(2)));
        return Instant.ofEpochSecond(Instant.now().getEpochSecond() + 1 + seconds)
                .toString();
    }

    static String inWords(JsonNode answer) {
        return answer.path("until").isString()
                ? " until " + answer.path("until").asString()
                : "";
    }
}
