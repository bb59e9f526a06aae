package dev.rejoin.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.fuzz.Target;
import dev.rejoin.platform.db.Migrations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** A backup's reader, given a spoiled archive or a spoiled manifest in a sound one. */
final class ArchiveReaderFuzz {
    private static final Map<String, String> ENTRIES =
            new TreeMap<>(Map.of("a.yaml", "{id: a, name: A}", "t", "1\n", "i", "rejoin-imported-games\t1\nend\n"));
    private static final Path FILE = Path.of(System.getProperty("java.io.tmpdir"), "fuzzed.zip");

    private ArchiveReaderFuzz() {}

    static List<Target> targets() {
        BackupManifest.Schema schema = new BackupManifest.Schema(
                "motd",
                Migrations.changesetsOf("motd").subList(0, 1),
                List.of(new BackupManifest.Table("t", List.of("id"), 1, part("t"))),
                Map.of("s", 1L));
        byte[] manifest = Json.bytes(new BackupManifest(
                BackupManifest.FORMAT,
                "1",
                Instant.EPOCH,
                List.of(new BackupManifest.SavedGame("a", part("a.yaml"), List.of(schema))),
                part("i")));
        return List.of(
                Target.of("backup-archive", sample -> verifies(sample.bytes()), archiveWith(manifest)),
                Target.of("backup-manifest", sample -> verifies(archiveWith(sample.bytes())), manifest));
    }

    /** What passes can be restored without a surprise: each entry is there, and is the one that was saved. */
    private static boolean verifies(byte[] bytes) throws IOException {
        Files.write(FILE, bytes);
        try (ArchiveReader archive = new ArchiveReader(FILE)) {
            for (BackupManifest.SavedGame game : archive.verify(Set.of()).games()) {
                assertThat(game.summary(ImportedGames.NONE)).startsWith(game.id());
                for (BackupManifest.Schema schema : game.schemas()) {
                    assertThat(schema.sequences()).doesNotContainValue(null);
                    for (BackupManifest.Table table : schema.tables()) {
                        assertThat(table.columns()).doesNotContainNull();
                        assertThat(archive.open(table.data()))
                                .hasContent(ENTRIES.get(table.data().entry()));
                    }
                }
            }
            return true;
        } catch (CommandException refused) {
            assertThat(refused).hasMessageContaining(FILE.toString());
            return false;
        }
    }

    private static BackupManifest.Part part(String entry) {
        return new BackupManifest.Part(entry, DigestUtils.sha256Hex(ENTRIES.get(entry)));
    }

    private static byte[] archiveWith(byte[] manifest) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : ENTRIES.entrySet()) {
                add(zip, entry.getKey(), entry.getValue().getBytes(UTF_8));
            }
            add(zip, BackupManifest.ENTRY, manifest);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2026, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(content);
    }
}
