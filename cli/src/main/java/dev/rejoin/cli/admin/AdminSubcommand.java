package dev.rejoin.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.platform.admin.AdminToken;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** One admin command: a call, and its answer in words, as a table or as JSON. */
abstract class AdminSubcommand extends Subcommand implements Runnable {
    private static final Pattern NOT_ASCII = Pattern.compile("[^ -~]");

    /** A command for one game. */
    abstract static class ForGame extends AdminSubcommand {
        @Parameters(index = "0", paramLabel = "GAME", description = "The game's id.")
        private String game;

        /** The endpoint's path for this game, with more segments. */
        String path(String endpoint, Object... more) {
            return endpoint
                    + Stream.concat(Stream.of(game), Stream.of(more))
                            .map(segment -> {
                                if (segment.toString().isBlank()) {
                                    throw usageError("An id must not be empty.");
                                }
                                return "/" + encode(segment);
                            })
                            .collect(Collectors.joining());
        }
    }

    /** A command that shows one page of a list. */
    abstract static class Listing extends ForGame {
        @Option(names = "--limit", paramLabel = "N", description = "How many to show, up to 1000. Default: 100")
        private @Nullable Integer limit;

        @Option(names = "--after", paramLabel = "CURSOR", description = "Go on from an earlier page.")
        private @Nullable String after;

        void list(String path, Fields filters, TableLayout tableLayout) {
            JsonNode page =
                    get(path + filters.with("limit", limit).with("after", after).asQuery());
            List<String> lines = new ArrayList<>(tableLayout.table(page.path("items")));
            if (page.path("next").isString()) {
                lines.add("More: --after " + page.path("next").asString());
            }
            show(page, lines);
        }
    }

    static Fields field(String name, @Nullable Object value) {
        return new Fields().with(name, value);
    }

    /** A body or a query. Null values are left out. */
    static final class Fields {
        private final Map<String, Object> values = new LinkedHashMap<>();

        Fields with(String name, @Nullable Object value) {
            if (value != null) {
                values.put(name, value);
            }
            return this;
        }

        String asQuery() {
            return values.isEmpty()
                    ? ""
                    : values.entrySet().stream()
                            .map(field -> field.getKey() + "=" + encode(field.getValue()))
                            .collect(Collectors.joining("&", "?", ""));
        }
    }

    JsonNode get(String target) {
        return call("GET", target, null);
    }

    JsonNode post(String target, Fields body) {
        return call("POST", target, body);
    }

    JsonNode delete(String target) {
        return call("DELETE", target, null);
    }

    /** Ends the command if the call is refused. A script also gets the problem document. */
    private JsonNode call(String method, String target, @Nullable Fields body) {
        AdminClient.Answer answer =
                admin().connect(spec.commandLine()).send(method, target, body == null ? null : body.values);
        if (answer.status() >= 300 && !answer.body().has("components")) {
            show(answer.body(), List.of());
            throw new CommandException(
                    answer.status() == 401
                                    && !answer.body()
                                            .path("detail")
                                            .asString("")
                                            .contains(AdminToken.SETTING)
                            ? "The admin token is wrong."
                            : answer.body()
                                    .path("detail")
                                    .asString("The admin port answered with the status " + answer.status() + "."));
        }
        return answer.body();
    }

    void show(JsonNode answer, String line) {
        show(answer, List.of(line));
    }

    void show(JsonNode answer, List<String> lines) {
        if (admin().wantsJson()) {
            // Escapes keep it whole in any locale, and harmless on a terminal.
            print(NOT_ASCII
                    .matcher(Json.text(answer))
                    .replaceAll(found -> Matcher.quoteReplacement(found.group()
                            .chars()
                            .mapToObj(unit -> "\\u%04x".formatted(unit))
                            .collect(Collectors.joining()))));
        } else {
            lines.forEach(this::print);
        }
    }

    private AdminCommand admin() {
        return (AdminCommand) spec.parent().userObject();
    }

    private static String encode(Object value) {
        return URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20");
    }
}
