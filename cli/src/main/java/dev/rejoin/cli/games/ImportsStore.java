package dev.rejoin.cli.games;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.game.GameFileException;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.platform.file.AtomicFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.UnaryOperator;

/** The imported games of a games folder, and what they were before the last change. */
record ImportsStore(Path folder) {
    Path file() {
        return folder.resolve(ImportsFile.NAME);
    }

    ImportedGames read() {
        return Files.exists(file()) ? read(file()) : ImportedGames.NONE;
    }

    /** Says whether anything changed. Commands that run at once take turns, so that neither's change is lost. */
    boolean update(UnaryOperator<ImportedGames> change) {
        try (FileChannel lock = FileChannel.open(hidden("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            ImportedGames before = read();
            ImportedGames after = change.apply(before);
            if (after.equals(before)) {
                return false;
            }
            byte[] content = ImportsFile.format(after);
            parse(content);
            AtomicFiles.write(hidden("before"), ImportsFile.format(before));
            AtomicFiles.write(hidden("after"), content);
            AtomicFiles.write(file(), content);
            return true;
        } catch (IOException e) {
            throw CommandException.of("write " + file(), e);
        }
    }

    void undo() {
        if (!Files.exists(hidden("before"))) {
            throw new CommandException("There is no import to undo in " + folder + ".");
        }
        update(now -> {
            if (!now.equals(read(hidden("after")))) {
                throw new CommandException(file() + " has changed since the last import, so that cannot be undone.");
            }
            return now.replacedBy(read(hidden("before")).games());
        });
    }

    /** A file that is too large, above all, must not take the place of a good one. */
    private void parse(byte[] content) {
        try {
            ImportsFile.parse(file().toString(), content);
        } catch (GameFileException e) {
            throw new CommandException("Cannot write " + e.getMessage() + " Nothing was changed.", e);
        }
    }

    private static ImportedGames read(Path file) {
        try {
            return ImportsFile.read(file);
        } catch (GameFileException e) {
            throw new CommandException(e.getMessage() + " Mend the file, or delete it and import again.", e);
        }
    }

    private Path hidden(String purpose) {
        return folder.resolve("." + ImportsFile.NAME + "." + purpose);
    }
}
