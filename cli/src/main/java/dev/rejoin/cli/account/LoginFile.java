package dev.rejoin.cli.account;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.platform.file.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** {@code logins.json}: a token for each game, and which game is the default. Only its owner can read it. */
final class LoginFile {
    private final Path folder;
    private final Path file;

    /** @param rank the last that the player was told */
    record Entry(String token, int profileId, int rank) {
        @Override
        public String toString() {
            return "Entry[profileId=" + profileId + "]";
        }
    }

    LoginFile(Path folder) {
        this.folder = folder;
        this.file = folder.resolve("logins.json");
    }

    Optional<GameUrl> defaultGame() {
        return read().path("default").stringValueOpt().map(GameUrl::parse);
    }

    Optional<Entry> find(GameUrl game) {
        return entry(read(), game);
    }

    /** Also makes the game the default. */
    void add(GameUrl game, Entry entry) {
        change(root -> {
            root.put("default", game.text());
            root.withObjectProperty("games")
                    .putObject(game.text())
                    .put("token", entry.token())
                    .put("profileId", entry.profileId())
                    .put("rank", entry.rank());
        });
    }

    void setRank(GameUrl game, String token, int rank) {
        changeGames(game, token, games -> games.withObjectProperty(game.text()).put("rank", rank));
    }

    void remove(GameUrl game, String token) {
        changeGames(game, token, games -> games.remove(game.text()));
    }

    /** Leaves alone a login that another command has made since this one read the file. */
    private void changeGames(GameUrl game, String token, Consumer<ObjectNode> edit) {
        change(root -> entry(root, game)
                .filter(entry -> entry.token().equals(token))
                .ifPresent(entry -> edit.accept(root.withObjectProperty("games"))));
    }

    private Optional<Entry> entry(ObjectNode root, GameUrl game) {
        JsonNode entry = root.path("games").path(game.text());
        if (entry.isMissingNode()) {
            return Optional.empty();
        }
        String token = entry.path("token").stringValue("");
        if (!token.matches("[!-~]+")) {
            throw damaged();
        }
        return Optional.of(new Entry(
                token, entry.path("profileId").asInt(0), entry.path("rank").asInt(0)));
    }

    private void change(Consumer<ObjectNode> edit) {
        try {
            PrivateFiles.createFolderIfMissing(folder);
            try (FileChannel lock = FileChannel.open(
                    folder.resolve("logins.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                ObjectNode root = read();
                edit.accept(root);
                PrivateFiles.write(file, root.toPrettyString() + "\n");
            }
        } catch (IOException e) {
            throw CommandException.of("keep the login", e);
        }
    }

    private ObjectNode read() {
        try {
            if (Files.notExists(file)) {
                return JsonMapper.shared().createObjectNode();
            }
            if (file.getFileSystem().supportedFileAttributeViews().contains("posix")
                    && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
                            .endsWith("------")) {
                throw new CommandException(
                        "Other users have access to " + file + ", which holds your tokens. Run chmod 600 on it.");
            }
            if (JsonMapper.shared().readTree(Files.readAllBytes(file)) instanceof ObjectNode root
                    && (!root.has("games") || root.get("games").isObject())) {
                return root;
            }
            throw damaged();
        } catch (JacksonException e) {
            // Its message may quote a token.
            throw damaged();
        } catch (IOException e) {
            throw CommandException.of("read your logins", e);
        }
    }

    private CommandException damaged() {
        return new CommandException(file + " is damaged. Delete it, and log in again.");
    }
}
