package dev.rejoin.cli.tables;

import static dev.rejoin.contracts.game.GameSpyRules.AUTOMATCH_SUFFIX;

import dev.rejoin.cli.tables.ImportReport.Outcome;
import dev.rejoin.cli.tables.TitleTable.Row;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameSpyRules.Title;
import dev.rejoin.contracts.game.ImportedGame;
import dev.rejoin.contracts.game.ImportedGames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds tables to the imported games. It takes nothing away, and the same tables add nothing a second time. */
public final class TableMerger {
    private static final Pattern AUTOMATCH = Pattern.compile("(?i)\\bauto ?mat");
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9]+");

    /** A gamename that is an id as it stands gets it before another does. A title comes before its twin. */
    private static final Comparator<String> ORDER = Comparator.comparing(
                    (String gamename) -> !PLAIN.matcher(gamename).matches())
            .thenComparing(Comparator.naturalOrder());

    /** 333networks' table cuts names at 45 characters, of which the last may be a space. */
    private static final int CUT_NAME_LENGTH = 44;

    private final ImportReport report;
    private final GameIds ids;
    private final Map<String, ImportedGame> games = new HashMap<>();
    private final Map<String, Title> titles = new HashMap<>();

    private TableMerger(ImportedGames before, GameCatalogue files, ImportReport report) {
        this.report = report;
        this.ids = new GameIds(before, files);
        before.games().forEach(this::put);
    }

    /** @param files the games that have a file, and no others */
    public static ImportedGames merge(
            ImportedGames before, List<TitleTable> tables, GameCatalogue files, ImportReport report) {
        TableMerger merger = new TableMerger(before, files, report);
        merger.byGamename(tables).forEach(merger::add);
        ImportedGames after = before.replacedBy(merger.games.values());
        for (Game game : after.served()) {
            files.byId(game.id())
                    .map(file -> "")
                    .or(() -> files.clashWith(game))
                    .ifPresent(clash -> report.add(Outcome.HAS_FILE, game.id(), clash));
        }
        return after;
    }

    /** Each title's rows, the most trusted first. */
    private Map<String, List<Row>> byGamename(List<TitleTable> tables) {
        Map<String, List<Row>> rows = new TreeMap<>(ORDER);
        for (TitleTable table :
                tables.stream().sorted(Comparator.comparing(TitleTable::format)).toList()) {
            table.unreadable().forEach(place -> report.add(Outcome.UNREADABLE, place, table.format().inWords));
            table.strayRooms().forEach(room -> report.add(Outcome.BAD_ROOM, room));
            for (Row row :
                    table.rows().stream().sorted(TitleKeys.LIKELIEST_FIRST).toList()) {
                // The master reads a space in a host's gamename in the same way.
                String gamename = row.gamename().toLowerCase(Locale.ROOT).replace(' ', '_');
                rows.computeIfAbsent(gamename, unused -> new ArrayList<>()).add(row);
            }
        }
        return rows;
    }

    private void add(String gamename, List<Row> rows) {
        Optional<Title> builtIn = BuiltInGames.byGamename(gamename)
                .flatMap(found -> found.game().gamespy().title(gamename));
        if (!ImportedGame.isGamename(gamename)) {
            report.add(Outcome.BAD_GAMENAME, InputChecks.quote(gamename));
        } else if (rows.stream().anyMatch(Row::turnedOff)) {
            report.add(Outcome.TURNED_OFF, gamename);
        } else if (builtIn.isPresent()) {
            addBuiltIn(builtIn.get(), rows);
        } else {
            addFromRows(gamename, rows);
        }
    }

    /** The definition is not copied, so that an upgrade improves it. */
    private void addBuiltIn(Title title, List<Row> rows) {
        String gamename = title.gamename();
        if (titles.containsKey(gamename)) {
            report.add(Outcome.UNCHANGED, gamename);
            return;
        }
        ImportedGame game = gameOf(ids.of(gamename, Optional.empty()), gamename, rows);
        put(with(game, title(gamename, title.keys(), title.gameId()), game.name(), game.rooms()));
        report.add(Outcome.BUILT_IN, gamename, "in " + game.id());
    }

    private void addFromRows(String gamename, List<Row> rows) {
        Title old = titles.get(gamename);
        List<String> own = keysOf(gamename, old == null ? List.of() : old.keys(), rows);
        Optional<Title> base = twinOf(gamename, own, rows);
        // The dumps leave most twins' keys blank.
        List<String> keys = own.isEmpty() ? base.map(Title::keys).orElse(own) : own;
        if (keys.isEmpty()) {
            report.add(Outcome.NO_KEY, gamename);
            return;
        }
        ImportedGame game = gameOf(ids.of(gamename, base.map(Title::gamename)), gamename, rows);
        boolean isFirst =
                game.titles().isEmpty() || game.titles().get(0).gamename().equals(gamename);
        Integer gameId = Stream.concat(
                        Stream.ofNullable(old).map(Title::gameId), rows.stream().map(Row::gameId))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        ImportedGame merged = with(
                game,
                title(gamename, keys, gameId),
                isFirst ? wholeName(game.name(), rows) : game.name(),
                new RoomMerger(gamename, report)
                        .merge(
                                game.rooms(),
                                rows.stream()
                                        .flatMap(row -> row.rooms().stream())
                                        .toList()));
        put(merged);
        if (old != null) {
            report.add(merged.equals(game) ? Outcome.UNCHANGED : Outcome.MERGED, gamename, gains(game, merged, old));
        } else {
            report.add(isFirst ? Outcome.NEW_GAME : Outcome.TWIN, gamename, merged.name());
            if (isFirst && !game.id().equals(gamename)) {
                report.add(Outcome.OTHER_ID, gamename, game.id());
            }
        }
        List<String> kept =
                titles.getOrDefault(gamename, title(gamename, keys, gameId)).keys();
        if (kept.size() > 1) {
            report.add(Outcome.SEVERAL_KEYS, gamename, String.join(" ", kept));
        }
    }

    private List<String> keysOf(String gamename, List<String> present, List<Row> rows) {
        List<String> offered =
                rows.stream().map(Row::key).filter(key -> !key.isEmpty()).toList();
        List<String> keys = firstKeys(TitleKeys.merge(
                present,
                offered.stream()
                        .filter(ImportedGame::isKey)
                        .distinct()
                        .limit(2L * ImportedGame.MAX_KEYS)
                        .toList()));
        offered.stream()
                .filter(key -> !keys.contains(key))
                .forEach(key -> report.add(Outcome.BAD_KEY, gamename, InputChecks.quote(key)));
        return keys;
    }

    /** The title whose AutoMatch twin this is. Real titles end in "am" too, but have their own key and name. */
    private Optional<Title> twinOf(String gamename, List<String> keys, List<Row> rows) {
        return baseOf(gamename, titles)
                .filter(base -> BuiltInGames.byGamename(base.gamename()).isEmpty())
                .filter(base -> baseOf(base.gamename(), titles)
                        .filter(its -> its.key().equals(base.key()))
                        .isEmpty())
                .filter(base -> keys.stream().anyMatch(base.keys()::contains)
                        || rows.stream()
                                .anyMatch(row -> AUTOMATCH.matcher(row.name()).find()));
    }

    private static Optional<Title> baseOf(String gamename, Map<String, Title> among) {
        return gamename.endsWith(AUTOMATCH_SUFFIX)
                ? Optional.ofNullable(among.get(gamename.substring(0, gamename.length() - AUTOMATCH_SUFFIX.length())))
                : Optional.empty();
    }

    private ImportedGame gameOf(String id, String gamename, List<Row> rows) {
        ImportedGame game = games.get(id);
        return game != null
                ? game
                : new ImportedGame(id, namesIn(rows).findFirst().orElse(gamename), List.of(), List.of());
    }

    private static String wholeName(String name, List<Row> rows) {
        return namesIn(rows)
                .filter(other -> name.length() >= CUT_NAME_LENGTH && other.startsWith(name))
                .max(Comparator.comparingInt(String::length))
                .orElse(name);
    }

    private static Stream<String> namesIn(List<Row> rows) {
        return rows.stream().map(row -> ImportedGame.asName(row.name())).filter(name -> !name.isEmpty());
    }

    /** GameSpy's Peer library uses the title's own key for the twin, whatever a table says. */
    private static ImportedGame with(ImportedGame game, Title title, String name, List<Game.Room> rooms) {
        Map<String, Title> all = new LinkedHashMap<>();
        game.titles().forEach(other -> all.put(other.gamename(), other));
        all.put(title.gamename(), title);
        List<Title> keyed = all.values().stream()
                .map(each -> baseOf(each.gamename(), all)
                        .map(base -> Stream.concat(base.keys().stream(), each.keys().stream()))
                        .map(keys ->
                                title(each.gamename(), firstKeys(keys.distinct().toList()), each.gameId()))
                        .orElse(each))
                .toList();
        return new ImportedGame(game.id(), name, keyed, rooms);
    }

    private String gains(ImportedGame before, ImportedGame after, Title old) {
        Title now = titles.getOrDefault(old.gamename(), old);
        return Stream.of(
                        now.keys().equals(old.keys()) ? "" : "keys " + String.join(" ", now.keys()),
                        Objects.equals(now.gameId(), old.gameId()) ? "" : "game id " + now.gameId(),
                        after.name().equals(before.name()) ? "" : "its whole name",
                        after.rooms().equals(before.rooms()) ? "" : "rooms")
                .filter(gain -> !gain.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private static List<String> firstKeys(List<String> keys) {
        return keys.stream().limit(ImportedGame.MAX_KEYS).toList();
    }

    private static Title title(String gamename, List<String> keys, @Nullable Integer gameId) {
        return new Title(gamename, keys, gameId, null, null, null);
    }

    private void put(ImportedGame game) {
        games.put(game.id(), game);
        game.titles().forEach(title -> titles.put(title.gamename(), title));
    }
}
