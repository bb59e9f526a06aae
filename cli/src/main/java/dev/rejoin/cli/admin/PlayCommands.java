package dev.rejoin.cli.admin;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands about servers and matches. */
final class PlayCommands {
    private PlayCommands() {}

    abstract static class Removal extends Action.InGame {
        @Parameters(index = "1", paramLabel = "ID")
        private String id;

        @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the audit log.")
        private @Nullable String reason;

        void remove(String endpoint, String outcome) {
            show(
                    call(
                            "DELETE",
                            path(endpoint, id)
                                    + new Fields().with("reason", reason).asQuery(),
                            null),
                    outcome);
        }
    }

    @Command(name = "servers", description = "Lists the servers, with their addresses.")
    static final class Servers extends Action.Listing {
        @Override
        public void run() {
            list(
                    path("servers"),
                    new Fields(),
                    new Columns()
                            .add("SERVER", "/id")
                            .add("ADDRESS", "/origin")
                            .add("HOST", "/host/id")
                            .add("ROOM", "/room")
                            .add("PLAYERS", item -> item.path("players").size() + "/" + item.path("maxPlayers"))
                            .add("NAME", "/name"));
        }
    }

    @Command(name = "delist", description = "Takes a server off the list, and keeps it off for an hour.")
    static final class Delist extends Removal {
        @Override
        public void run() {
            remove("servers", "Delisted.");
        }
    }

    @Command(name = "matches", description = "Lists matches, the newest first.")
    static final class Matches extends Action.Listing {
        @Option(names = "--profile", paramLabel = "PROFILE", description = "Only those that this profile confirmed.")
        private @Nullable Integer profile;

        @Override
        public void run() {
            list(
                    path("matches"),
                    new Fields().with("profile", profile),
                    new Columns()
                            .add("MATCH", "/id")
                            .add("STARTED", "/startedAt")
                            .add("STATE", "/state")
                            .add("REASON", "/reason")
                            .add("LEVEL", "/level")
                            .add(
                                    "PROFILE:SCORE",
                                    item -> item.path("scores")
                                            .valueStream()
                                            .map(score -> score.path("profile") + ":" + score.path("score"))
                                            .collect(Collectors.joining(" "))));
        }
    }

    @Command(name = "void", description = "Strikes a match out of every best, board and rating. It cannot be undone.")
    static final class VoidMatch extends Removal {
        @Override
        public void run() {
            remove("matches", "Voided.");
        }
    }
}
