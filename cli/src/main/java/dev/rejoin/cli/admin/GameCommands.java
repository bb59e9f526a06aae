package dev.rejoin.cli.admin;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.state.RefusedRequests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The commands about the deployment, and about a game as a whole. */
final class GameCommands {
    private GameCommands() {}

    @Command(
            name = "health",
            description = "Shows the health of the process at the admin port. Exits with 1 unless all is up.")
    static final class Health extends AdminSubcommand {
        @Override
        public void run() {
            JsonNode health = get("health");
            if (!health.has("components")) {
                throw new CommandException("The admin token is wrong.");
            }
            List<String> lines = new ArrayList<>(Terminal.table(health.path("components")
                    .propertyStream()
                    .map(part -> List.of(
                            part.getKey(), TableLayout.text(part.getValue().path("status"))))
                    .toList()));
            for (JsonNode details : health.findValues("details")) {
                details.path("error").asString("").lines().forEach(lines::add);
                details.path("mistakes").forEach(mistake -> lines.add(mistake.asString()));
            }
            show(health, lines.stream().distinct().toList());
            String status = TableLayout.text(health.path("status"));
            if (!status.equals("UP")) {
                throw new CommandException("The status is " + status + ".");
            }
        }
    }

    @Command(name = "games", description = "Lists the games, and the mistakes in the games folder.")
    static final class Games extends AdminSubcommand {
        @Override
        public void run() {
            JsonNode games = get("games");
            List<String> lines = new ArrayList<>(new TableLayout()
                    .add("GAME", "/id")
                    .add("STATUS", "/status")
                    .add("ONLINE", "/playersOnline")
                    .add("DATABASE", game -> game.path("hasDatabase").asBoolean(false) ? "yes" : "")
                    .add("NAME", "/name")
                    .add("HOSTNAMES", "/hostnames")
                    .table(games.path("items")));
            int idle = games.path("idleImports").asInt(0);
            if (idle > 0) {
                lines.add("Imported games that are not in use: " + idle + ". 'rejoin games list' searches them.");
            }
            games.path("mistakes").forEach(mistake -> lines.add("Ignored: " + mistake.asString()));
            show(games, lines);
        }
    }

    @Command(
            name = "refused",
            description = "Shows the unknown gamenames and the refused requests of unmodified games.")
    static final class Refused extends AdminSubcommand {
        @Override
        public void run() {
            JsonNode refused = get("refused");
            List<String> lines = new ArrayList<>(new TableLayout()
                    .add("COUNT", "/count")
                    .add("LAST", "/lastAt")
                    .add("PORT", "/port")
                    .add("GAMENAME", "/gamename")
                    .add("CAUSE", "/cause")
                    .add("DETAIL", "/detail")
                    .table(refused.path("items")));
            List<String> builtIn = refused.path("items")
                    .valueStream()
                    .filter(item -> TableLayout.text(item.path("cause")).equals(RefusedRequests.UNKNOWN_GAME))
                    .flatMap(item -> BuiltInGames.byGamename(TableLayout.text(item.path("gamename"))).stream())
                    .map(found -> found.game().id())
                    .distinct()
                    .toList();
            if (!builtIn.isEmpty()) {
                lines.add("To serve the built-in games among these: rejoin games add " + String.join(" ", builtIn));
            }
            show(refused, lines);
        }
    }

    @Command(name = "motd", description = "Shows or sets the message of the day.")
    static final class Motd extends AdminSubcommand.ForGame {
        @Parameters(index = "1", arity = "0..1", paramLabel = "TEXT", description = "The new message.")
        private @Nullable String text;

        @Option(names = "--file", paramLabel = "FILE", description = "Take it from a UTF-8 file; - is standard input.")
        private @Nullable Path file;

        @Option(names = "--reset", description = "Go back to the game file's message.")
        private boolean reset;

        @Override
        public void run() {
            if ((text != null && file != null) || (reset && (text != null || file != null))) {
                throw usageError("Give only one of TEXT, --file and --reset.");
            }
            if (reset) {
                delete(path("motd"));
            }
            String given = file != null ? TextFile.read(file, "the message") : text;
            JsonNode motd = given == null ? get(path("motd")) : post(path("motd"), field("text", given));
            show(motd, TableLayout.text(motd.path("text")).lines().toList());
        }
    }

    @Command(name = "motd-file", description = "Uploads what is served as /motd.dat, or shows its size.")
    static final class MotdFile extends AdminSubcommand.ForGame {
        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "FILE",
                description = "Served byte for byte; - is standard input.")
        private @Nullable Path file;

        @Option(names = "--remove", description = "Serve none.")
        private boolean remove;

        @Override
        public void run() {
            if (remove) {
                if (file != null) {
                    throw usageError("Give only one of FILE and --remove.");
                }
                show(delete(path("motdfile")), "Removed.");
                return;
            }
            JsonNode stored = file == null
                    ? get(path("motdfile"))
                    : post(
                            path("motdfile"),
                            field("base64", Base64.getEncoder().encodeToString(TextFile.bytes(file, "motd.dat"))));
            String uploaded = TableLayout.text(stored.path("updatedAt"));
            show(stored, stored.path("bytes") + " bytes, uploaded at " + uploaded + ".");
        }
    }

    @Command(
            name = "availability",
            description = "Shows or sets whether a game takes logins: starts or ends maintenance, or retires it.")
    static final class Availability extends AdminSubcommand.ForGame {
        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "STATUS",
                description = "available, maintenance or retired.")
        private @Nullable String status;

        @Option(names = "--message", paramLabel = "TEXT", description = "What players are told.")
        private @Nullable String message;

        @Mixin
        private ExpiryOptions expiryOptions = new ExpiryOptions();

        @Override
        public void run() {
            if (status == null && (message != null || expiryOptions.end() != null)) {
                throw usageError("Give a STATUS too: available, maintenance or retired.");
            }
            JsonNode now = status == null
                    ? get(path("availability"))
                    : post(
                            path("availability"),
                            field("status", status).with("message", message).with("until", expiryOptions.end()));
            String told = now.path("message").isString() ? ": " + TableLayout.text(now.path("message")) : "";
            show(now, TableLayout.text(now.path("status")) + ExpiryOptions.inWords(now) + told);
        }
    }

    @Command(name = "notice", description = "Sends a notice to everyone who is online.")
    static final class Notice extends AdminSubcommand.ForGame {
        @Parameters(index = "1", paramLabel = "TEXT")
        private String text;

        @Override
        public void run() {
            JsonNode sent = post(path("notices"), field("text", text));
            show(sent, "Sent. Players online: " + sent.path("players") + ".");
        }
    }

    @Command(
            name = "audit",
            description = "Shows what the operator, admins and moderators have done, the latest first.")
    static final class Audit extends AdminSubcommand.Listing {
        @Option(names = "--action", paramLabel = "ACTION", description = "Only this action, such as ban.")
        private @Nullable String action;

        @Option(names = "--target", paramLabel = "TARGET", description = "Only this target, such as profile:7.")
        private @Nullable String target;

        @Option(
                names = "--actor",
                paramLabel = "ACTOR",
                description = "Only what this one did: operator, or such as profile:7.")
        private @Nullable String actor;

        @Option(
                names = "--profile",
                paramLabel = "PROFILE",
                description = "Only what concerns this profile, its servers or its matches.")
        private @Nullable Integer profile;

        @Override
        public void run() {
            list(
                    path("audit"),
                    field("action", action)
                            .with("target", target)
                            .with("actor", actor)
                            .with("profile", profile),
                    new TableLayout()
                            .add("AT", "/at")
                            .add("ACTOR", "/actor")
                            .add("ACTION", "/action")
                            .add("TARGET", "/target")
                            .add("DETAILS", "/details"));
        }
    }
}
