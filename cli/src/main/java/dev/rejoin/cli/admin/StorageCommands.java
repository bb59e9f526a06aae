package dev.rejoin.cli.admin;

import dev.rejoin.cli.admin.AdminSubcommand.Fields;
import dev.rejoin.contracts.api.StorageKeys;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The commands about players' saves and ghosts. */
final class StorageCommands {
    private StorageCommands() {}

    @Command(name = "storage", description = "Lists who stores the most, or one player's stored items.")
    static final class Storage extends AdminSubcommand.Listing {
        @Parameters(index = "1", arity = "0..1", paramLabel = "PROFILE", description = "The profile's id.")
        private @Nullable Integer profile;

        @Override
        public void run() {
            if (profile == null) {
                list(
                        path("storage"),
                        new Fields(),
                        new TableLayout()
                                .add("PROFILE", "/profile/id")
                                .add("NAME", "/profile/name")
                                .add("ITEMS", "/items")
                                .add("BYTES", "/bytes"));
            } else {
                list(
                        path("storage", profile),
                        new Fields(),
                        new TableLayout()
                                .add("KEY", "/key")
                                .add("BYTES", "/size")
                                .add("PUBLIC", "/public")
                                .add("UPDATED", "/updatedAt"));
            }
        }
    }

    @Command(
            name = "delete-storage",
            description = "Deletes one of a player's stored items, or all. It cannot be undone.")
    static final class Delete extends PlayerCommands.OnProfile {

        @Parameters(index = "2", arity = "0..1", paramLabel = "KEY", description = "The item's key.")
        private @Nullable String key;

        @Option(names = "--all", description = "All of the player's items, in place of KEY.")
        private boolean all;

        @Override
        public void run() {
            if (all == (key != null)) {
                throw usageError("Give either a key or --all.");
            }
            // A key such as '.' would otherwise be another path, at which all items are deleted.
            if (key != null && !key.matches(StorageKeys.FORM)) {
                throw usageError(StorageKeys.RULE);
            }
            JsonNode answer = delete(key == null ? path("storage", profile) : path("storage", profile, key));
            show(answer, "Items deleted: %s. Bytes freed: %s.".formatted(answer.path("items"), answer.path("bytes")));
        }
    }
}
