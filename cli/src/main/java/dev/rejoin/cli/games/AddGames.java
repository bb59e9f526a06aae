package dev.rejoin.cli.games;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.ImportedGames;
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
import picocli.CommandLine.ParentCommand;

@Command(name = "add", description = "Gives built-in or imported games a file to edit. It overwrites nothing.")
final class AddGames extends Subcommand implements Callable<Integer> {
    @ParentCommand
    private GamesCommand parent;

    @Parameters(paramLabel = "ID", description = "A game's id, or one of its gamenames.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "Add every built-in game.")
    private boolean all;

    @Override
    public Integer call() {
        if (all == !ids.isEmpty()) {
            throw usageError("Give either the games' ids or --all.");
        }
        ImportedGames imports = new ImportsStore(parent.folder()).read();
        List<GameTemplate> wanted = (all
                        ? BuiltInGames.all().stream()
                                .map(builtIn -> builtIn.game().id())
                        : ids.stream())
                .map(name -> GameTemplate.named(name, imports))
                .distinct()
                .toList();
        Path folder = parent.createdFolder();
        GameCatalogue present = parent.catalogue(this::warn);
        present.replaceImported(List.of());
        int clashes = 0;
        for (GameTemplate template : wanted) {
            Game game = template.game();
            Path file = folder.resolve(game.id() + ".yaml");
            Optional<String> clash = present.clashWith(game);
            if (present.byId(game.id()).isPresent()) {
                print("Kept " + game.id() + ", which " + folder + " has already.");
            } else if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                print("Kept " + file + ", which is there already but does not serve " + game.id() + ".");
            } else if (clash.isPresent()) {
                warn("Did not add " + game.id() + ": " + clash.get());
                clashes++;
            } else {
                write(file, template.fileText());
                String needs = template.needs();
                print("Added " + file + ": " + game.name() + "." + (needs.isEmpty() ? "" : " Players need: " + needs));
            }
        }
        return clashes == 0 ? 0 : 1;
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
