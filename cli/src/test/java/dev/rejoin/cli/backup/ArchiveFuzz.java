package dev.rejoin.cli.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.fuzz.Target;
import dev.rejoin.cli.terminal.Failure;
import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.db.Migrations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A backup's reader, given a spoiled archive or a spoiled manifest in a sound one. */
public final class ArchiveFuzz {
    private static final Map<String, String> ENTRIES = new TreeMap<>(Map.of("a.yaml", "{id: a, name: A}", "t", "1\n"));
    private static final Path FILE = Path.of(System.getProperty("java.io.tmpdir"), "fuzzed.zip");

    private ArchiveFuzz() {}

    public static List<Target> targets() {
        Manifest.Schema schema = new Manifest.Schema(
                "motd",
                Migrations.changesetsOf("motd").subList(0, 1),
                List.of(new Manifest.Table("t", List.of("id"), 1, part("t"))),
                Map.of("s", 1L));
        byte[] manifest = Json.bytes(new Manifest(
                Manifest.FORMAT,
                "1",
                Instant.EPOCH,
                List.of(new Manifest.SavedGame("a", part("a.yaml"), List.of(schema)))));
        return List.of(
                Target.of("backup-archive", sample -> verifies(sample.bytes()), archiveWith(manifest)),
                Target.of("backup-manifest", sample -> verifies(archiveWith(sample.bytes())), manifest));
    }

    /** What passes can be restored without a surprise: each entry is there, and is the one that was saved. */
    private static boolean verifies(byte[] bytes) throws IOException {
        Files.write(FILE, bytes);
        try (Archive archive = new Archive(FILE)) {
            for (Manifest.SavedGame game : archive.verify(Set.of()).games()) {
                assertThat(game.summary()).startsWith(game.id());
                for (Manifest.Schema schema : game.schemas()) {
                    assertThat(schema.sequences()).doesNotContainValue(null);
                    for (Manifest.Table table : schema.tables()) {
                        assertThat(table.columns()).doesNotContainNull();
                        assertThat(archive.open(table.data()))
                                .hasContent(ENTRIES.get(table.data().entry()));
                    }
                }
            }
            return true;
        } catch (Failure refused) {
            assertThat(refused).hasMessageContaining(FILE.toString());
            return false;
        }
    }

    private static Manifest.Part part(String entry) {
        return new Manifest.Part(
                entry,
                HexFormat.of()
                        .formatHex(
                                ArchiveWriter.sha256().digest(ENTRIES.get(entry).getBytes(UTF_8))));
    }

    private static byte[] archiveWith(byte[] manifest) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : ENTRIES.entrySet()) {
                add(zip, entry.getKey(), entry.getValue().getBytes(UTF_8));
            }
            add(zip, Manifest.ENTRY, manifest);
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
