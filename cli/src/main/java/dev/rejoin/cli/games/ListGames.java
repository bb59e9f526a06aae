package dev.rejoin.cli.games;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.BuiltInGames.BuiltIn;
import dev.rejoin.contracts.game.GameSpyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists the built-in games, how far each is proved, and what its players need.")
final class ListGames extends Subcommand implements Runnable {
    @Parameters(paramLabel = "WORD", description = "Only games with all of these in their id, name or gamenames.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--markdown", description = "Print a Markdown table, which also has the evidence.")
    private boolean markdown;

    @Override
    public void run() {
        List<BuiltIn> found = BuiltInGames.all().stream().filter(this::isWanted).toList();
        if (found.isEmpty()) {
            throw new CommandException("No built-in game matches " + InputChecks.quote(String.join(" ", words)) + ".");
        }
        (markdown ? markdown(found) : plain(found)).forEach(out()::println);
    }

    private boolean isWanted(BuiltIn builtIn) {
        String names = String.join(" ", builtIn.game().id(), builtIn.game().name(), gamenames(builtIn))
                .toLowerCase(Locale.ROOT);
        return words.stream().allMatch(word -> names.contains(word.toLowerCase(Locale.ROOT)));
    }

    private static List<String> plain(List<BuiltIn> games) {
        return Terminal.table(games.stream()
                .map(builtIn -> List.of(
                        builtIn.game().id(),
                        builtIn.game().name(),
                        builtIn.compatibility().proof().inWords(),
                        builtIn.compatibility().needs()))
                .toList());
    }

    private static List<String> markdown(List<BuiltIn> games) {
        return Stream.concat(
                        Stream.of("| Id | Game | Gamenames | Proof | Players also need |", "|---|---|---|---|---|"),
                        games.stream()
                                .map(builtIn -> "| `%s` | %s | %s | **%s**. %s | %s |"
                                        .formatted(
                                                builtIn.game().id(),
                                                builtIn.game().name(),
                                                gamenames(builtIn),
                                                builtIn.compatibility().proof().inWords(),
                                                builtIn.compatibility().evidence(),
                                                builtIn.compatibility().needs())))
                .toList();
    }

    private static String gamenames(BuiltIn builtIn) {
        return builtIn.game().gamespy().titles().stream()
                .map(GameSpyRules.Title::gamename)
                .collect(Collectors.joining(", "));
    }
}
