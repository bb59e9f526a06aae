package dev.rejoin.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.platform.admin.AdminToken;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** One admin command: a call, and its answer in words, as a table or as JSON. */
abstract class AdminSubcommand extends Subcommand implements Runnable {
    /** A command for one game. */
    abstract static class ForGame extends AdminSubcommand {
        @Parameters(index = "0", paramLabel = "GAME", description = "The game's id.")
        private String game;

        /** The endpoint's path for this game, with more segments. */
        String path(String endpoint, Object... more) {
            return endpoint + segment(game) + Stream.of(more).map(this::segment).collect(Collectors.joining());
        }

        private String segment(Object id) {
            if (id.toString().isBlank()) {
                throw usageError("An id must not be empty.");
            }
            return "/" + encode(id);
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
            StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
            values.forEach((name, value) -> query.add(name + "=" + encode(value)));
            return query.toString();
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
            JsonNode detail = answer.body().path("detail");
            if (answer.status() == 401 && !detail.asString("").contains(AdminToken.SETTING)) {
                throw new CommandException("The admin token is wrong.");
            }
            throw new CommandException(
                    detail.asString("The admin port answered with the status " + answer.status() + "."));
        }
        return answer.body();
    }

    void show(JsonNode answer, String line) {
        show(answer, List.of(line));
    }

    void show(JsonNode answer, List<String> lines) {
        if (admin().wantsJson()) {
            print(Terminal.asciiJson(Json.text(answer)));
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
