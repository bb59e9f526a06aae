package dev.rejoin.cli.admin;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The commands about what GameSpy games send to the stats server. */
final class StatsCommands {
    private StatsCommands() {}

    @Command(
            name = "snapshots",
            description = "Lists the GameSpy snapshots that did not become matches, the newest first.")
    static final class Snapshots extends AdminSubcommand.Listing {
        @Override
        public void run() {
            list(
                    path("snapshots"),
                    new Fields(),
                    new TableLayout()
                            .add("RECEIVED", "/receivedAt")
                            .add("GAMENAME", "/gamename")
                            .add("ADDRESS", "/address")
                            .add("FINAL", "/done")
                            .add("PROBLEM", "/problem")
                            .add("DATA", "/data"));
        }
    }

    @Command(name = "persistent", description = "Shows a player's GameSpy persistent data, or replaces one slot of it.")
    static final class Persistent extends AdminSubcommand.ForGame {
        @Parameters(index = "1", paramLabel = "PROFILE")
        private int profile;

        @Option(names = "--type", paramLabel = "T", description = "The slot's type, from 0 to 3.")
        private @Nullable Integer type;

        @Option(names = "--index", paramLabel = "N", description = "The slot's index.")
        private @Nullable Integer index;

        @Option(names = "--base64", paramLabel = "DATA", description = "The slot's new bytes. Empty frees it.")
        private @Nullable String data;

        @Override
        public void run() {
            long given = Stream.of(type, index, data).filter(Objects::nonNull).count();
            if (given != 0 && given != 3) {
                throw usageError("To write a slot, give all of --type, --index and --base64.");
            }
            JsonNode slots = given == 0
                    ? get(path("persistent", profile))
                    : post(
                            path("persistent", profile),
                            field("type", type).with("index", index).with("data", data));
            show(
                    slots,
                    new TableLayout()
                            .add("TYPE", "/type")
                            .add("INDEX", "/index")
                            .add("MODIFIED", "/modifiedAt")
                            .add("BASE64", "/data")
                            .table(slots.path("items")));
        }
    }
}
