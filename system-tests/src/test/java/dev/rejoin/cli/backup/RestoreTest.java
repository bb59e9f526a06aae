package dev.rejoin.cli.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;
import static org.awaitility.Awaitility.await;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.platform.db.ConnectionBudget;
import dev.rejoin.platform.db.PostgresServer;
import dev.rejoin.testkit.ManualTime;
import dev.rejoin.testkit.TestPgBouncer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The backup has two games from an old version of {@code db/museum.sql}. The second has lost its file. */
class RestoreTest {
    private static final String ALPHA = "id: alpha\nname: Alpha\n";

    @TempDir
    static Path folder;

    private static StoredDeployment source;
    private static Path backup;
    private final StoredDeployment target = new StoredDeployment(folder);

    @BeforeAll
    static void backUp() throws Exception {
        source = new StoredDeployment(folder);
        for (String game : List.of("alpha", "beta-2")) {
            source.create(game, 1);
            source.execute(game, """
SET search_path = museum;
INSERT INTO hall (name) VALUES (E'tab\\t\\n\\\\.\\n🛹'), (NULL), (''), ('gone');
DELETE FROM hall WHERE name IN ('Lobby', 'gone');
INSERT INTO exhibit (hall, photo) VALUES (2, '\\x00ff');
UPDATE hall SET star = 1
""");
        }
        source.execute("alpha", "CREATE TABLE museum.scratch AS SELECT 1 AS one");
        Files.writeString(Files.createDirectories(source.games).resolve("first.yml"), ALPHA);
        backup = folder.resolve("backup.zip");
        assertThat(source.run("backup", backup).expectSuccess())
                .contains("alpha: 5 rows, the game file", "beta-2: 4 rows, no game file");
    }

    @Test
    void anOldBackupIsLoadedAsItWasAndThenMigrated() throws Exception {
        Deployment.Outcome outcome = target.run("restore", backup);
        outcome.expectSuccess();
        assertThat(outcome.err()).contains("'scratch'", "left out");
        String halls = "SELECT hall::text FROM museum.hall ORDER BY id";
        for (String game : List.of("alpha", "beta-2")) {
            assertThat(target.texts(game, halls)).hasSize(3).isEqualTo(source.texts(game, halls));
            assertThat(target.texts(game, "SELECT label || photo::text FROM museum.exhibit"))
                    .containsExactly("No. 1\\x00ff");
            assertThat(target.texts(game, "INSERT INTO museum.hall (title) VALUES ('new') RETURNING id"))
                    .containsExactly("6");
            assertThatThrownBy(() -> target.execute(game, "DELETE FROM museum.exhibit"))
                    .hasMessageContaining("foreign key");
        }
        assertThat(target.games.resolve("alpha.yaml")).hasContent(ALPHA);
        assertThat(target.state()).hasSize(3);
    }

    @Test
    void importedGamesAreSavedAndJoinThoseThatAreThere() throws Exception {
        StoredDeployment importer = new StoredDeployment(folder);
        importer.create("busy", 1);
        importInto(importer, "busy", "k1");
        importInto(importer, "idle", "k1");
        Path saved = folder.resolve("imports.zip");
        assertThat(importer.run("backup", saved).expectSuccess()).contains(" rows, imported", "Imported games: 2");
        assertThat(importer.run("backup", folder.resolve("idle.zip"), "--game", "idle")
                        .expectSuccess())
                .contains("Imported games: 1")
                .doesNotContain("busy");

        importInto(target, "mine", "k1");
        target.run("restore", saved, "--game", "idle").expectSuccess();
        assertThat(importedKeys()).containsExactly("idle k1", "mine k1");

        importInto(target, "busy", "k2");
        refused(saved, List.of(), "The imported game busy differs", "--replace");
        target.run("restore", saved, "--replace").expectSuccess();
        assertThat(importedKeys()).containsExactly("busy k1", "idle k1", "mine k1");

        target.create("idle", 1);
        refused(saved, List.of("--game", "idle"), "a database for idle already");
        awaitUnused("idle");
        Deployment.Outcome outcome = target.run("restore", saved, "--game", "idle", "--replace");
        outcome.expectSuccess();
        assertThat(outcome.err()).contains("idle had stored nothing");
        target.run("restore", saved, "--game", "idle").expectSuccess();
    }

    private static void importInto(StoredDeployment deployment, String gamename, String key) throws Exception {
        Path table = Files.writeString(
                folder.resolve("table.json"), "[{\"gamename\": \"%s\", \"cipher\": \"%s\"}]".formatted(gamename, key));
        Deployment.run("games", "import", table.toString(), "--games", deployment.games.toString())
                .expectSuccess();
    }

    private List<String> importedKeys() {
        return ImportsFile.read(target.games.resolve(ImportsFile.NAME)).games().stream()
                .map(game -> game.id() + " " + game.titles().get(0).key())
                .toList();
    }

    @Test
    void nothingIsOverwrittenUnaskedOrWhileInUse() throws Exception {
        target.run("restore", backup, "--game", "BETA-2").expectSuccess();
        target.execute("beta-2", "INSERT INTO museum.hall (title) VALUES ('later')");
        assertThat(target.state()).hasSize(1);
        refused(backup, List.of(), "a database for beta-2 already", "--replace");
        refused(backup, List.of("--game", "gamma"), "no game 'gamma'", "alpha, beta-2");
        Path file =
                Files.writeString(Files.createDirectories(target.games).resolve("mine.yaml"), "id: alpha\nname: Mine");
        refused(backup, List.of("--game", "alpha"), "mine.yaml differs");
        try (ConnectionBudget service = new ConnectionBudget(target.postgres, new ManualTime())) {
            service.borrow(target.postgres.databaseOf("beta-2")).close();
            refused(backup, List.of("--replace"), "beta-2 is in use (by rejoin)");
        }
        awaitUnused("beta-2");
        target.run("restore", backup, "--replace").expectSuccess();
        assertThat(target.texts("beta-2", "SELECT id FROM museum.hall")).hasSize(3);
        assertThat(file).hasContent(ALPHA);
        assertThat(target.state()).hasSize(3);
    }

    @Test
    void aGameWithoutADatabaseIsSavedAndRestoredWithout() throws Exception {
        StoredDeployment idle = new StoredDeployment(folder);
        idle.create(PostgresServer.BLANK, 1);
        Files.writeString(Files.createDirectories(idle.games).resolve("alpha.yaml"), ALPHA);
        Path file = idle.data.resolve("idle.zip");
        assertThat(idle.run("backup", file).expectSuccess())
                .contains("alpha: 0 rows")
                .doesNotContain("blank");
        target.create("alpha", 1);
        awaitUnused("alpha");

        refused(file, List.of(), "a database for alpha already");
        target.run("restore", file, "--replace").expectSuccess();

        assertThat(target.state()).containsExactly(target.games.resolve("alpha.yaml") + ALPHA);
    }

    @Test
    void anIdleServiceRefusesAGameThatWasReplacedUnderIt() throws Exception {
        String database = target.postgres.databaseOf("alpha");
        target.create("alpha", 0);
        ManualTime time = new ManualTime();
        try (ConnectionBudget service = new ConnectionBudget(target.postgres, time)) {
            service.borrow(database).close();
            time.advanceSeconds(61);
            service.shrink();
            awaitUnused("alpha");
            target.run("restore", backup, "--replace", "--game", "alpha", "--skip-game-files")
                    .expectSuccess();
            assertThatThrownBy(() -> service.borrow(database)).hasMessageContaining("Restart Rejoin");
        }
        assertThat(target.games).doesNotExist();
    }

    @Test
    void aSwapThatFailsOnTheSecondGameUndoesTheFirst() throws Exception {
        target.create("alpha", 0);
        target.create("late", 0);
        List<String> before = target.state();
        try (DatabaseSwap swap = new DatabaseSwap(target.postgres, warning -> fail(warning))) {
            swap.stage("alpha");
            swap.stage("late");
            target.run("restore", backup).expectFailure("Another restore");
            assertThatThrownBy(() -> swap.commit(Set.of("alpha"))).hasMessageContaining("already exists");
        }
        assertThat(target.state()).isEqualTo(before);
    }

    @Test
    void badRowsInTheSecondGameChangeNothing() throws Exception {
        target.create("alpha", 0);
        awaitUnused("alpha");
        refused(
                withEntry("beta-2/museum.exhibit.tsv", "1\t99\t\\N\n"),
                List.of("--replace"),
                "Cannot load beta-2",
                "foreign key");
        refused(
                withEntry("beta-2/museum.exhibit.tsv", "\\.\nDROP SCHEMA museum CASCADE;\n"),
                List.of("--replace", "--game", "beta-2"),
                "has 0 rows, not 1");
        assertThat(target.games).doesNotExist();
    }

    @Test
    void anEditedManifestSuppliesNoSqlAndNoPath() throws Exception {
        refused(withManifest("\"alpha\"", "\"../alpha\""), List.of(), "game id '../alpha' is invalid");
        refused(withManifest("\"beta-2\"", "\"alpha\""), List.of(), "repeated");
        refused(withManifest("\"museum\"", "\"../db/museum\""), List.of(), "'../db/museum'");
        refused(withManifest("\"photo\"", "\"photo) FROM STDIN; SELECT 1 --\""), List.of(), "should have the columns");
        refused(
                withManifest("\"exhibit\"", "\"exhibit; SELECT 1\""),
                List.of(),
                "museum.exhibit of alpha exactly once");
        refused(withManifest("\"alpha/game.yaml\"", "\"../game.yaml\""), List.of(), "'../game.yaml' is missing");
        refused(withEntry("alpha/game.yaml", "id: other\nname: Other"), List.of(), "has another id");
        for (String field : List.of(
                "version",
                "createdAt",
                "games",
                "id",
                "schemas",
                "name",
                "changesets",
                "tables",
                "sequences",
                "columns",
                "data",
                "entry",
                "sha256")) {
            refused(withManifest('"' + field + '"', "\"other\""), List.of(), "manifest.json cannot be read");
        }
    }

    @Test
    void aNewerBackupIsRefused() throws Exception {
        refused(withManifest("\"format\" : 1", "\"format\" : 2"), List.of(), "newer Rejoin", "format 2");
        refused(withManifest("[ \"1\" ]", "[\"1\", \"2\", \"3\"]"), List.of(), "newer Rejoin", "changeset '3'");
        refused(withManifest("\"museum\"", "\"zoo\""), List.of(), "newer Rejoin", "'zoo'");
        refused(withManifest("[ \"1\" ]", "[\"2\"]"), List.of(), "no version had");
    }

    @Test
    void damageAnywhereIsRefusedOrHarmless() throws Exception {
        byte[] whole = Files.readAllBytes(backup);
        Path spoilt = folder.resolve("spoilt.zip");
        BackupManifest original = verified(backup);
        for (int at = 0; at < whole.length; at++) {
            Files.write(spoilt, Arrays.copyOf(whole, at));
            assertThatThrownBy(() -> verified(spoilt)).hasMessageContaining("cut short");
            byte[] flipped = whole.clone();
            flipped[at] = (byte) (flipped[at] ^ (1 << (at % 8)));
            Files.write(spoilt, flipped);
            Throwable refusal =
                    catchThrowable(() -> assertThat(verified(spoilt)).isEqualTo(original));
            if (refusal != null) {
                assertThat(refusal)
                        .as("byte " + at)
                        .isInstanceOf(CommandException.class)
                        .hasMessageContaining("is damaged");
            }
        }
        refused(
                edit(copy(), "beta-2/museum.hall.tsv", rows -> rows.replace("tab", "tub")),
                List.of(),
                "museum.hall.tsv' does not match its checksum");
        refused(folder.resolve("absent.zip"), List.of(), "does not exist");
        assertThat(target.run("restore", backup, "--check").expectSuccess()).contains("alpha", "Checked");
        assertThat(target.state()).isEmpty();
    }

    @Test
    void aBackupIsPrivateAndOneThatFailsLeavesTheLastAlone() throws Exception {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                .isEqualTo("rw-------");
        Path last = Files.copy(
                backup, Files.createDirectory(folder.resolve("nightly")).resolve("last.zip"));
        source.run("backup", last).expectFailure("exists", "--replace");
        source.run("backup", last, "--replace", "--game", "gamma").expectFailure("no game 'gamma'");
        source.run("backup", last, "--replace", "--set", "rejoin.db.prefx=a").expectFailure("no database setting");
        target.run("backup", last, "--replace").expectFailure("no game's database");
        Deployment.run("backup", last.toString(), "--replace", "--data", target.data.toString())
                .expectFailure("no embedded database");
        assertThat(last).hasSameBinaryContentAs(backup);
        assertThat(last.getParent().toFile().list()).containsExactly("last.zip");
        source.run("backup", last, "--replace", "--game", "Beta-2").expectSuccess();
        assertThat(verified(last).games())
                .extracting(BackupManifest.SavedGame::id)
                .containsExactly("beta-2");
    }

    @Test
    void theKeyFileIsPrivateAndKeepsOlderKeys() throws Exception {
        target.create("alpha", 1);
        Path own = Files.createDirectories(target.data).resolve("sealing-keys");
        Path file = target.data.resolve("nightly.zip");
        Path keys = target.data.resolve("nightly.zip.keys");
        assertThat(target.run("backup", file).err()).contains("No sealing keys");

        for (String key : List.of("a".repeat(32), "b".repeat(32))) {
            Files.writeString(own, key + "\n");
            assertThat(target.run("backup", file, "--replace").expectSuccess()).contains(keys.toString());
        }

        assertThat(KeyFile.keysIn(keys)).containsExactly("b".repeat(32), "a".repeat(32));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keys)))
                .isEqualTo("rw-------");
        assertThat(target.run("backup", file, "--replace", "--keys", own.toString())
                        .err())
                .contains("not a backup's key file");
        refused(backup, List.of("--keys", file.toString()), "not a file of sealing keys");
        refused(backup, List.of("--keys", keys + "x"), "does not exist");
    }

    @Test
    void bothCommandsWorkThroughPgBouncerAndLeaveNoLock() throws Exception {
        try (TestPgBouncer bouncer = new TestPgBouncer(folder)) {
            target.settings.put("rejoin.db.url", bouncer.url());
            target.run("restore", backup, "--game", "alpha").expectSuccess();
            target.run("restore", backup, "--game", "beta-2").expectSuccess();

            assertThat(target.run("backup", folder.resolve("bounced.zip")).expectSuccess())
                    .contains("alpha: 4 rows", "beta-2: 4 rows");
            assertThat(
                            target.texts(
                                    "alpha",
                                    "SELECT objid FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory' AND datname = current_database()"))
                    .isEmpty();
        }
    }

    private void refused(Path file, List<String> flags, String... causes) throws Exception {
        List<String> before = target.state();
        Deployment.Outcome outcome = target.run("restore", file, flags.toArray(String[]::new));
        assertThat(outcome.status()).as(outcome.err()).isOne();
        assertThat(outcome.err()).contains(causes);
        assertThat(target.state()).isEqualTo(before);
    }

    /** A server takes a moment to notice that a connection was closed. */
    private void awaitUnused(String game) throws SQLException {
        try (DatabaseSwap swap = new DatabaseSwap(target.postgres, warning -> fail(warning))) {
            await().ignoreException(CommandException.class).untilAsserted(() -> swap.requireUnused(game));
        }
    }

    private static BackupManifest verified(Path file) throws IOException {
        try (ArchiveReader archive = new ArchiveReader(file)) {
            return archive.verify(Set.of());
        }
    }

    private static Path withManifest(String old, String edited) throws IOException {
        return edit(copy(), BackupManifest.ENTRY, text -> text.replace(old, edited));
    }

    /** With the checksum put right, as someone who edits by hand would. */
    private static Path withEntry(String entry, String content) throws IOException {
        String sum = DigestUtils.sha256Hex(content);
        return edit(
                edit(copy(), entry, old -> content),
                BackupManifest.ENTRY,
                text -> text.replaceFirst("(" + Pattern.quote(entry) + "\",\\s*\"sha256\" : \")\\w+", "$1" + sum));
    }

    private static Path copy() throws IOException {
        return Files.copy(backup, folder.resolve("edited.zip"), StandardCopyOption.REPLACE_EXISTING);
    }

    private static Path edit(Path file, String entry, UnaryOperator<String> change) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.writeString(zip.getPath(entry), change.apply(Files.readString(zip.getPath(entry))));
        }
        return file;
    }
}
