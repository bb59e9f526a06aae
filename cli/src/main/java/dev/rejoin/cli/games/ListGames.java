package dev.rejoin.cli.games;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.BuiltInGames.BuiltIn;
import dev.rejoin.contracts.game.Compatibility;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameSpyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "list",
        description = "Lists the games that have a file, are imported or are built in, and what their players need.")
final class ListGames extends Subcommand implements Runnable {
    @ParentCommand
    private GamesCommand parent;

    @Parameters(paramLabel = "WORD", description = "Only games with all of these in their id, name or gamenames.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--markdown", description = "Print the built-in games as a Markdown table, with the evidence.")
    private boolean markdown;

    @Override
    public void run() {
        String wanted = String.join(" ", words);
        List<String> rows = markdown ? markdownRows(wanted) : tableRows(wanted);
        if (rows.isEmpty()) {
            throw new CommandException(
                    "No game matches " + InputChecks.quote(wanted) + ". 'rejoin games import' adds more.");
        }
        if (markdown) {
            print("| Id | Game | Gamenames | Proof | Players also need |");
            print("|---|---|---|---|---|");
        }
        rows.forEach(out()::println);
    }

    private List<String> tableRows(String wanted) {
        GameCatalogue served = parent.catalogue(this::warn);
        Map<String, Game> games = new TreeMap<>();
        BuiltInGames.all().forEach(builtIn -> games.put(builtIn.game().id(), builtIn.game()));
        served.all().forEach(game -> games.put(game.id(), game));
        return Terminal.table(games.values().stream()
                .filter(game -> game.matches(wanted))
                .map(game -> cells(game, served))
                .toList());
    }

    private static List<String> cells(Game game, GameCatalogue served) {
        Optional<Compatibility> known = game.gamespy().titles().stream()
                .flatMap(title -> BuiltInGames.byGamename(title.gamename()).stream())
                .findFirst()
                .or(() -> BuiltInGames.byId(game.id())
                        .filter(builtIn -> builtIn.game().gamespy().equals(game.gamespy())))
                .map(BuiltIn::compatibility);
        return List.of(
                game.id(),
                game.name(),
                served.byId(game.id()).isEmpty() ? "built in" : served.isImported(game) ? "imported" : "game file",
                known.map(compatibility -> compatibility.proof().inWords()).orElse(""),
                known.map(Compatibility::needs).orElse(""));
    }

    private static List<String> markdownRows(String wanted) {
        return BuiltInGames.all().stream()
                .filter(builtIn -> builtIn.game().matches(wanted))
                .map(builtIn -> "| `%s` | %s | %s | **%s**. %s | %s |"
                        .formatted(
                                builtIn.game().id(),
                                builtIn.game().name(),
                                gamenames(builtIn.game()),
                                builtIn.compatibility().proof().inWords(),
                                builtIn.compatibility().evidence(),
                                builtIn.compatibility().needs()))
                .toList();
    }

    private static String gamenames(Game game) {
        return game.gamespy().titles().stream()
                .map(GameSpyRules.Title::gamename)
                .collect(Collectors.joining(", "));
    }
}
