package dev.rejoin.cli.games;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.contracts.game.ImportedGame;
import dev.rejoin.contracts.game.ImportedGames;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The file that a built-in or an imported game would have.
 *
 * @param needs what its players need, or nothing
 */
record GameTemplate(Game game, String fileText, String needs) {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("(?i)(?!null$)[a-z0-9]([\\w .()-]*[\\w.)])?");

    /** An id counts before a gamename. */
    static GameTemplate named(String name, ImportedGames imports) {
        return imports.byId(name)
                .map(GameTemplate::of)
                .or(() -> BuiltInGames.byId(name).map(GameTemplate::of))
                .or(() -> imports.byGamename(name).map(GameTemplate::of))
                .or(() -> BuiltInGames.byGamename(name).map(GameTemplate::of))
                .orElseThrow(() -> new CommandException("No built-in or imported game has the id or gamename "
                        + InputChecks.quote(name) + ". 'rejoin games list' shows them."));
    }

    static GameTemplate of(BuiltInGames.BuiltIn builtIn) {
        return new GameTemplate(
                builtIn.game(), builtIn.fileText(), builtIn.compatibility().needs());
    }

    /** It has the import's id, so that the accounts stay. */
    static GameTemplate of(ImportedGame imported) {
        Optional<BuiltInGames.BuiltIn> builtIn = imported.builtIn();
        String text = builtIn.map(known -> known.fileText().replaceFirst("(?m)^id: .*", "id: " + imported.id()))
                .orElseGet(() -> textOf(imported));
        return new GameTemplate(
                GameFileReader.parse(imported.id() + ".yaml", text.getBytes(UTF_8)),
                text,
                builtIn.map(known -> known.compatibility().needs()).orElse(""));
    }

    private static String textOf(ImportedGame game) {
        return """
                # Changes take effect while Rejoin runs. `rejoin check FILE` finds mistakes.
                id: %s
                name: %s

                rooms:
                %s
                gamespy:
                  titles:
                %s""".formatted(
                        scalar(game.id()),
                        scalar(game.name()),
                        game.servedRooms().stream().map(GameTemplate::lineOf).collect(Collectors.joining()),
                        game.titles().stream().map(GameTemplate::lineOf).collect(Collectors.joining()));
    }

    private static String lineOf(Game.Room room) {
        String keys = room.groupKeys().entrySet().stream()
                .map(key -> scalar(key.getKey()) + ": " + scalar(key.getValue()))
                .collect(Collectors.joining(", ", ", groupKeys: {", "}"));
        return "  - {id: " + room.id() + ", name: " + scalar(room.name()) + ", maxPlayers: " + room.maxPlayers()
                + ", groupId: " + room.groupId() + (room.groupKeys().isEmpty() ? "" : keys) + "}\n";
    }

    private static String lineOf(GameSpyRules.Title title) {
        List<String> others =
                title.keys().stream().skip(1).map(GameTemplate::scalar).toList();
        return "    - {gamename: " + scalar(title.gamename()) + ", key: " + scalar(title.key())
                + (others.isEmpty() ? "" : ", otherKeys: [" + String.join(", ", others) + "]")
                + (title.gameId() == null ? "" : ", gameId: " + title.gameId()) + "}\n";
    }

    private static String scalar(String text) {
        return NEEDS_NO_QUOTES.matcher(text).matches() ? text : "'" + text.replace("'", "''") + "'";
    }
}
