package dev.rejoin.contracts.game;

import dev.rejoin.contracts.api.Subscription;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The games being served. It changes while Rejoin runs, so keep a game's id rather than the {@link Game}. */
public final class GameCatalogue {
    private final List<Consumer<Game>> listeners = new CopyOnWriteArrayList<>();
    private volatile List<String> mistakes = List.of();
    private volatile Map<String, Game> byId = Map.of();
    private volatile Map<String, Game> byHostname = Map.of();

    /** What is wrong in the games folder, as {@code file:line: cause}. */
    public List<String> mistakes() {
        return mistakes;
    }

    public void setMistakes(List<String> found) {
        mistakes = found;
    }

    /** In the order of their ids. */
    public Collection<Game> all() {
        return byId.values();
    }

    public Optional<Game> byId(String id) {
        return Optional.ofNullable(byId.get(id.toLowerCase(Locale.ROOT)));
    }

    public Optional<Game> byHostname(String hostname) {
        return Optional.ofNullable(byHostname.get(normalise(hostname)));
    }

    /** The game that has a GameSpy title of that name. */
    public Optional<Game> byGamename(String gamename) {
        return all().stream()
                .filter(game -> game.gamespy().title(gamename).isPresent())
                .findFirst();
    }

    public Optional<Game> byProductId(int productId) {
        return all().stream()
                .filter(game -> game.gamespy().titles().stream()
                        .anyMatch(title -> Objects.equals(title.productId(), productId)))
                .findFirst();
    }

    public Optional<Game> byWebFolder(String folder) {
        return all().stream()
                .filter(game ->
                        game.gamespy().titles().stream().anyMatch(title -> folder.equalsIgnoreCase(title.webFolder())))
                .findFirst();
    }

    /** The games whose titles ask for this name. */
    public List<Game> byOldHostname(String hostname) {
        String name = normalise(hostname);
        return all().stream()
                .filter(game -> game.gamespy().hostnames().contains(name))
                .toList();
    }

    /** Tells a listener of every game there is, and then of each that is added or changed. It must not block. */
    public synchronized Subscription watch(Consumer<Game> listener) {
        listeners.add(listener);
        all().forEach(listener);
        return () -> listeners.remove(listener);
    }

    public synchronized void put(Game game) {
        Map<String, Game> games = new TreeMap<>(byId);
        if (!game.equals(games.put(game.id(), game))) {
            publish(games);
            listeners.forEach(listener -> listener.accept(game));
        }
    }

    public synchronized void remove(String id) {
        Map<String, Game> games = new TreeMap<>(byId);
        games.remove(id);
        publish(games);
    }

    static String normalise(String hostname) {
        String lower = hostname.toLowerCase(Locale.ROOT);
        return lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower;
    }

    static List<String> namesOf(Game game) {
        return Stream.concat(Stream.of(game.localHostname()), game.hostnames().stream())
                .toList();
    }

    private void publish(Map<String, Game> games) {
        Map<String, Game> hostnames = new HashMap<>();
        games.values().forEach(game -> namesOf(game).forEach(name -> hostnames.put(name, game)));
        byId = Collections.unmodifiableMap(games);
        byHostname = hostnames;
    }
}
