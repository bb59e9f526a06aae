package dev.rejoin.cli.games;

import dev.rejoin.cli.serve.DataFolder;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.platform.catalogue.GamesFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "games",
        description = "Lists, adds and imports games.",
        subcommands = {ListGames.class, AddGames.class, ImportGames.class, RemoveGames.class})
public final class GamesCommand extends Subcommand {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            description = "The data folder. Default: data")
    Path data = Path.of("data");

    @Option(
            names = "--games",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            description = "The games folder. Default: games in the data folder")
    @Nullable
    Path games;

    @Command(name = "show", description = "Prints a built-in or an imported game as a game file.")
    void show(@Parameters(paramLabel = "ID", description = "The game's id, or one of its gamenames.") String id) {
        out().print(GameTemplate.named(id, new ImportsStore(folder()).read()).fileText());
        out().flush();
    }

    /** It may not exist. */
    Path folder() {
        return games == null ? data.resolve("games") : games;
    }

    /** A new data folder gets the shipped games, as it would from {@code serve}. */
    Path createdFolder() {
        if (games == null) {
            return DataFolder.gamesIn(data);
        }
        try {
            return Files.createDirectories(games);
        } catch (IOException e) {
            throw CommandException.of("use " + games + " as the games folder (--games)", e);
        }
    }

    /** What the folder serves. */
    GameCatalogue catalogue(Consumer<String> mistakes) {
        GameCatalogue catalogue = new GameCatalogue();
        if (Files.exists(folder())) {
            GamesFolder.check(folder(), catalogue).forEach(mistakes);
        }
        return catalogue;
    }
}
