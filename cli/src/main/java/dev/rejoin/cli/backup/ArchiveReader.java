package dev.rejoin.cli.backup;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.GameFileException;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.platform.BuildVersion;
import dev.rejoin.platform.db.Migrations;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A backup that is being read. Anyone may have edited it, so nothing in it is believed unchecked. */
final class ArchiveReader implements AutoCloseable {
    private static final int MAX_DOCUMENT_BYTES = 16 << 20;
    private static final JsonMapper STRICT = JsonMapper.builder()
            .changeDefaultNullHandling(usual -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private final Path file;
    private final ZipFile zip;

    ArchiveReader(Path file) throws IOException {
        this.file = file;
        // ZipFile's own errors for a file that is absent or forbidden are less clear.
        Files.newByteChannel(file).close();
        try {
            this.zip = new ZipFile(file.toFile());
        } catch (ZipException | EOFException e) {
            throw damaged("it is cut short, or is no Rejoin backup");
        }
    }

    /** Reads all that belongs to those games (all, if none is named), and refuses what could not be restored. */
    BackupManifest verify(Set<String> wanted) throws IOException {
        BackupManifest manifest = manifest();
        Set<String> ids = new TreeSet<>();
        for (BackupManifest.SavedGame game : manifest.games()) {
            if (!GameFileReader.isId(game.id()) || !ids.add(game.id())) {
                throw damaged("the game id " + InputChecks.quote(game.id()) + " is invalid or repeated");
            }
        }
        ImportedGames imports = imports(manifest, wanted);
        for (String id : wanted) {
            if (!ids.contains(id) && imports.byId(id).isEmpty()) {
                throw new CommandException("%s has no game %s. It has: %s."
                        .formatted(file, InputChecks.quote(id), String.join(", ", ids)));
            }
        }
        List<BackupManifest.SavedGame> games = manifest.games().stream()
                .filter(game -> wanted.isEmpty() || wanted.contains(game.id()))
                .toList();
        for (BackupManifest.SavedGame game : games) {
            for (BackupManifest.Schema schema : game.schemas()) {
                verifyChangesets(manifest, game, schema);
                for (BackupManifest.Table table : schema.tables()) {
                    verify(table.data());
                }
            }
            if (game.file() != null) {
                verifyGameFile(game.id(), game.file());
            }
        }
        return new BackupManifest(
                manifest.format(), manifest.version(), manifest.createdAt(), games, manifest.imports());
    }

    /** Those that are wanted, or all. */
    ImportedGames imports(BackupManifest manifest, Set<String> wanted) throws IOException {
        BackupManifest.Part part = manifest.imports();
        if (part == null) {
            return ImportedGames.NONE;
        }
        verify(part);
        try {
            ImportedGames imports = ImportsFile.parse(part.entry(), read(part.entry()));
            return wanted.isEmpty() ? imports : imports.only(wanted);
        } catch (GameFileException e) {
            throw unreadable(e);
        }
    }

    InputStream open(BackupManifest.Part part) throws IOException {
        return zip.getInputStream(entry(part.entry()));
    }

    /** A small entry, whole. */
    byte[] read(String name) throws IOException {
        ZipEntry entry = entry(name);
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            byte[] bytes = in.readNBytes(MAX_DOCUMENT_BYTES);
            if (in.read() >= 0) {
                throw damaged(InputChecks.quote(name) + " has more than " + (MAX_DOCUMENT_BYTES >> 20) + " MiB");
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw wrongChecksum(name);
            }
            return bytes;
        } catch (ZipException | EOFException e) {
            throw wrongChecksum(name);
        }
    }

    CommandException damaged(String cause) {
        return new CommandException("The backup " + file + " is damaged: " + cause + ". Nothing was changed.");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private BackupManifest manifest() throws IOException {
        try {
            JsonNode tree = STRICT.readTree(read(BackupManifest.ENTRY));
            int format = tree.path("format").asInt(0);
            if (format > BackupManifest.FORMAT) {
                throw newer(tree.path("version").asString("?"), "it has format " + format);
            }
            if (format < 1) {
                throw damaged(BackupManifest.ENTRY + " names no format");
            }
            return STRICT.treeToValue(tree, BackupManifest.class);
        } catch (JacksonException e) {
            throw damaged(BackupManifest.ENTRY + " cannot be read (" + e.getOriginalMessage() + ")");
        }
    }

    private void verifyChangesets(
            BackupManifest manifest, BackupManifest.SavedGame game, BackupManifest.Schema schema) {
        List<String> known = Migrations.changesetsOf(schema.name());
        String where = "the schema " + InputChecks.quote(schema.name()) + " of " + game.id();
        for (String changeset : schema.changesets()) {
            if (!known.contains(changeset)) {
                throw newer(manifest.version(), where + " has the unknown changeset " + InputChecks.quote(changeset));
            }
        }
        if (schema.changesets().isEmpty() || Collections.indexOfSubList(known, schema.changesets()) != 0) {
            throw damaged(where + " lists changesets that no version had");
        }
    }

    private void verifyGameFile(String id, BackupManifest.Part part) throws IOException {
        verify(part);
        try {
            if (!GameFileReader.parse(part.entry(), read(part.entry())).id().equals(id)) {
                throw damaged("the game file of " + id + " has another id");
            }
        } catch (GameFileException e) {
            throw unreadable(e);
        }
    }

    private CommandException unreadable(GameFileException mistake) {
        return new CommandException(
                "The backup " + file
                        + " has a game file that this version cannot read, as a newer Rejoin wrote it or it was edited: "
                        + mistake.getMessage(),
                mistake);
    }

    private void verify(BackupManifest.Part part) throws IOException {
        try (InputStream in = open(part)) {
            if (!DigestUtils.sha256Hex(in).equals(part.sha256())) {
                throw wrongChecksum(part.entry());
            }
        } catch (ZipException | EOFException e) {
            throw wrongChecksum(part.entry());
        }
    }

    private ZipEntry entry(String name) {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw damaged(InputChecks.quote(name) + " is missing");
        }
        return entry;
    }

    private CommandException wrongChecksum(String entry) {
        return damaged(InputChecks.quote(entry) + " does not match its checksum");
    }

    private CommandException newer(String version, String sign) {
        return new CommandException(
                "The backup %s has data from a newer Rejoin: %s. It was made by %s, and this is %s. Upgrade, then restore. Nothing was changed."
                        .formatted(file, sign, InputChecks.quote(version), BuildVersion.version()));
    }
}
