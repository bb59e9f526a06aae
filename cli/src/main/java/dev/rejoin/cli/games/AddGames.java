package dev.rejoin.cli.games;

import dev.rejoin.cli.serve.DataFolder;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.BuiltInGames.BuiltIn;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.platform.catalogue.GamesFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "add", description = "Puts built-in games' files into the games folder. It overwrites nothing.")
final class AddGames extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "ID", description = "A game's id, or one of its gamenames.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "Add every built-in game.")
    private boolean all;

    @Override
    public Integer call() {
        if (all == !ids.isEmpty()) {
            throw usageError("Give either the games' ids or --all.");
        }
        List<BuiltIn> wanted = all
                ? BuiltInGames.all()
                : ids.stream().map(GamesCommand::named).distinct().toList();
        Path folder = folder();
        GameCatalogue present = new GameCatalogue();
        GamesFolder.check(folder, present).forEach(this::warn);
        int clashes = 0;
        for (BuiltIn builtIn : wanted) {
            Game game = builtIn.game();
            Path file = folder.resolve(game.id() + ".yaml");
            Optional<String> clash = present.all().stream()
                    .flatMap(other -> game.clashWith(other).stream())
                    .findFirst();
            if (present.byId(game.id()).isPresent()) {
                print("Kept " + game.id() + ", which " + folder + " has already.");
            } else if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                print("Kept " + file + ", which is there already but does not serve " + game.id() + ".");
            } else if (clash.isPresent()) {
                warn("Did not add " + game.id() + ": " + clash.get());
                clashes++;
            } else {
                write(file, builtIn.fileText());
                String needs = builtIn.compatibility().needs();
                print("Added " + file + ": " + game.name() + "." + (needs.isEmpty() ? "" : " Players need: " + needs));
            }
        }
        return clashes == 0 ? 0 : 1;
    }

    private Path folder() {
        GamesCommand options = (GamesCommand) spec.parent().userObject();
        if (options.games == null) {
            return DataFolder.gamesIn(options.data);
        }
        try {
            return Files.createDirectories(options.games);
        } catch (IOException e) {
            throw CommandException.of("use " + options.games + " as the games folder (--games)", e);
        }
    }

    /** Under a hidden name first, so that a running Rejoin never reads half of it. */
    private static void write(Path file, String text) {
        try {
            Files.move(Files.writeString(file.resolveSibling("." + Ids.random()), text), file);
        } catch (IOException e) {
            throw CommandException.of("write " + file, e);
        }
    }
}
