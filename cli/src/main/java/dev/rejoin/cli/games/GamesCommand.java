package dev.rejoin.cli.games;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.BuiltInGames;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "games",
        description = "Lists the built-in games, and adds them to the games folder.",
        subcommands = {ListGames.class, AddGames.class})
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

    @Command(name = "show", description = "Prints a built-in game's file.")
    void show(@Parameters(paramLabel = "ID", description = "The game's id, or one of its gamenames.") String id) {
        out().print(named(id).fileText());
        out().flush();
    }

    static BuiltInGames.BuiltIn named(String name) {
        return BuiltInGames.byId(name)
                .or(() -> BuiltInGames.byGamename(name))
                .orElseThrow(() -> new CommandException("No built-in game has the id or gamename "
                        + InputChecks.quote(name) + ". 'rejoin games list' shows them."));
    }
}
