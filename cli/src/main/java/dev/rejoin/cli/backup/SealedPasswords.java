package dev.rejoin.cli.backup;

import static java.util.Objects.requireNonNull;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.platform.file.PrivateFiles;
import dev.rejoin.profile.account.SealingKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives a site the keys that its restored GameSpy passwords are sealed with, and counts those that stay shut. */
final class SealedPasswords {
    private final StorageOptions storageOptions;
    private final KeyFile keyFile;
    private final List<String> offered;

    /** By game and by the key's id, how many accounts have a sealed password. */
    private final Map<String, Map<String, Long>> accounts = new TreeMap<>();

    SealedPasswords(StorageOptions storageOptions, KeyFile keyFile) throws IOException {
        this.storageOptions = storageOptions;
        this.keyFile = keyFile;
        this.offered = keyFile.read();
    }

    void count(PostgresServer postgres, String game, String staged) throws SQLException {
        try (DatabaseConnection database = new DatabaseConnection(postgres, staged)) {
            if (database.schemas().contains("profile")) {
                accounts.put(
                        game,
                        database
                                .texts(
                                        "SELECT left(sealed_password, 8) FROM profile.account WHERE sealed_password IS NOT NULL")
                                .stream()
                                .collect(Collectors.groupingBy(id -> id, Collectors.counting())));
            }
        }
    }

    /** Call it before the games are swapped in, as a spare key does no harm. Gives what the operator must be told. */
    List<String> installKeys() throws IOException {
        Path file = storageOptions.sealingKeysFile();
        List<String> inSetting = SealingKeys.parse(storageOptions.sealingKeysSetting());
        boolean fromSetting = !inSetting.isEmpty() && !Files.exists(file) && !storageOptions.isEmbedded();
        List<String> own =
                new ArrayList<>(fromSetting ? inSetting : Files.exists(file) ? KeyFile.keysIn(file) : List.of());
        List<String> lacking = Stream.concat(offered.stream(), inSetting.stream())
                .distinct()
                .filter(key -> !own.contains(key) && isUsed(SealingKeys.idOf(key)))
                .toList();
        List<String> notes = new ArrayList<>();
        if (!lacking.isEmpty() && fromSetting) {
            notes.add("Add the keys in " + keyFile.path() + " to the end of REJOIN_SEALING_KEYS.");
        } else if (!lacking.isEmpty()) {
            own.addAll(lacking);
            write(file, own);
            notes.add(
                    "The sealing keys are added to " + file
                            + ", which 'rejoin serve' reads when it starts. Separate processes need them in REJOIN_SEALING_KEYS.");
            if (storageOptions.isServed()) {
                notes.add("Restart Rejoin, or these games' GameSpy logins fail.");
            }
        }
        Set<String> ids = own.stream().map(SealingKeys::idOf).collect(Collectors.toSet());
        accounts.forEach((game, byKey) -> {
            long shut = byKey.entrySet().stream()
                    .filter(entry -> !ids.contains(entry.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            if (shut > 0) {
                notes.add(
                        "%s: %d %s must choose \"Create\" in the game again, with the same email and password, unless you add the backup's sealing keys to %s and restart Rejoin."
                                .formatted(
                                        game,
                                        shut,
                                        shut == 1 ? "player" : "players",
                                        fromSetting ? "REJOIN_SEALING_KEYS" : file));
            }
        });
        return notes;
    }

    private boolean isUsed(String keyId) {
        return accounts.values().stream().anyMatch(byKey -> byKey.containsKey(keyId));
    }

    private static void write(Path file, List<String> keys) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        try {
            PrivateFiles.createFolderIfMissing(folder);
            PrivateFiles.write(file, String.join("\n", keys) + "\n");
        } catch (IOException e) {
            throw CommandException.of(
                    "add the sealing keys to " + file + " (for separate processes, set REJOIN_SEALING_KEYS instead)",
                    e);
        }
    }
}
