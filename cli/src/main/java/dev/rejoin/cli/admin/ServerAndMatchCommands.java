package dev.rejoin.cli.admin;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The commands about servers and matches. */
final class ServerAndMatchCommands {
    private ServerAndMatchCommands() {}

    @Command(name = "servers", description = "Lists the servers, with their addresses.")
    static final class Servers extends AdminSubcommand.Listing {
        @Override
        public void run() {
            list(
                    path("servers"),
                    new Fields(),
                    new TableLayout()
                            .add("SERVER", "/id")
                            .add("ADDRESS", "/origin")
                            .add("HOST", "/host/id")
                            .add("ROOM", "/room")
                            .add("PLAYERS", item -> item.path("playerCount") + "/" + item.path("maxPlayers"))
                            .add("NAME", "/name"));
        }
    }

    @Command(name = "delist", description = "Takes a server off the list, and keeps it off for an hour.")
    static final class Delist extends AdminSubcommand.ForGame {
        @Parameters(index = "1", paramLabel = "ID")
        private String id;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit log.")
        private @Nullable String reason;

        @Override
        public void run() {
            show(delete(path("servers", id) + field("reason", reason).asQuery()), "Delisted.");
        }
    }

    @Command(name = "matches", description = "Lists matches, the newest first.")
    static final class Matches extends AdminSubcommand.Listing {
        @Option(
                names = "--profile",
                paramLabel = "PROFILE",
                description = "Only those that this profile confirmed or hosted.")
        private @Nullable Integer profile;

        @Option(
                names = "--address",
                paramLabel = "ADDRESS",
                description = "Only those hosted from this address or range.")
        private @Nullable String address;

        @Override
        public void run() {
            list(
                    path("matches"),
                    field("profile", profile).with("address", address),
                    new TableLayout()
                            .add("MATCH", "/id")
                            .add("STARTED", "/startedAt")
                            .add("STATE", "/state")
                            .add("REASON", "/reason")
                            .add("LEVEL", "/level")
                            .add("ADDRESS", "/hostAddress")
                            .add(
                                    "PROFILE:SCORE",
                                    item -> item.path("scores")
                                            .valueStream()
                                            .map(score -> score.path("profile") + ":" + score.path("score"))
                                            .collect(Collectors.joining(" "))));
        }
    }

    @Command(name = "void", description = "Strikes matches out of every best, board and rating. It cannot be undone.")
    static final class VoidMatch extends AdminSubcommand.ForGame {
        @Parameters(index = "1", arity = "0..1", paramLabel = "ID", description = "One match.")
        private @Nullable String id;

        @Option(names = "--profile", paramLabel = "PROFILE", description = "All that this profile confirmed or hosted.")
        private @Nullable Integer profile;

        @Option(names = "--address", paramLabel = "ADDRESS", description = "All hosted from this address or range.")
        private @Nullable String address;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit log.")
        private @Nullable String reason;

        @Override
        public void run() {
            if (Stream.of(id, profile, address).filter(Objects::nonNull).count() != 1) {
                throw usageError("Give one of a match's ID, --profile and --address.");
            }
            String query = field("profile", profile)
                    .with("address", address)
                    .with("reason", reason)
                    .asQuery();
            if (id != null) {
                show(delete(path("matches", id) + query), "Voided.");
            } else {
                JsonNode answer = delete(path("matches") + query);
                show(answer, "Matches voided: " + answer.path("matches") + ".");
            }
        }
    }
}
