package dev.rejoin.contracts.game;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.game.GameKey.Kind;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The games being served. It changes while Rejoin runs, so keep a game's id rather than the {@link Game}. There may be
 * thousands, so whatever runs often takes a look-up, or the games {@linkplain #inUse() in use}.
 */
public final class GameCatalogue {
    private static final Comparator<Game> BY_ID = Comparator.comparing(Game::id);

    private final List<Consumer<Game>> listeners = new CopyOnWriteArrayList<>();
    private final Map<String, Game> files = new ConcurrentSkipListMap<>();
    private final Map<String, Game> served = new ConcurrentHashMap<>();
    private final Map<String, Game> servedInOrder = new ConcurrentSkipListMap<>();
    private final Map<GameKey, List<Game>> index = new ConcurrentHashMap<>();
    private final GamesInUse inUse = new GamesInUse(this::byId);
    private final Set<String> hiddenImports = new HashSet<>();
    private volatile Map<String, Game> imports = Map.of();
    private volatile List<String> mistakes = List.of();

    /** Told under a lock, so it must not block. */
    public interface UseListener {
        /** The game has come into use, or has since changed or got a database. */
        void inUse(Game game);

        /** The game is out of use, or is no longer served. */
        void idle(String gameId);
    }

    /** What is wrong in the games folder, as {@code file:line: cause}. */
    public List<String> mistakes() {
        return mistakes;
    }

    public void setMistakes(List<String> found) {
        mistakes = found;
    }

    /** A view, in the order of their ids. */
    public Collection<Game> all() {
        return Collections.unmodifiableCollection(servedInOrder.values());
    }

    /** A view of the games that came by {@link #put}, in the order of their ids. */
    public Collection<Game> fromFiles() {
        return Collections.unmodifiableCollection(files.values());
    }

    public boolean isImported(Game game) {
        return imports.containsKey(game.id()) && !files.containsKey(game.id());
    }

    public Optional<Game> byId(String id) {
        return Optional.ofNullable(served.get(id.toLowerCase(Locale.ROOT)));
    }

    public Optional<Game> byHostname(String hostname) {
        return first(new GameKey(Kind.HOSTNAME, normalise(hostname)));
    }

    /** The game that has a GameSpy title of that name. */
    public Optional<Game> byGamename(String gamename) {
        return first(new GameKey(Kind.GAMENAME, gamename));
    }

    public Optional<Game> byProductId(int productId) {
        return first(new GameKey(Kind.PRODUCT_ID, Integer.toString(productId)));
    }

    public Optional<Game> byWebFolder(String folder) {
        return first(new GameKey(Kind.WEB_FOLDER, folder));
    }

    /** The games whose titles ask for this name. */
    public List<Game> byOldHostname(String hostname) {
        return having(new GameKey(Kind.OLD_HOSTNAME, normalise(hostname)));
    }

    /** The games that have a title with this number of GameSpy's. */
    public List<Game> byGameSpyId(int gameId) {
        return having(new GameKey(Kind.GAME_ID, Integer.toString(gameId)));
    }

    /** The games whose chat clients do not name their title. */
    public List<Game> chattingWithoutCrypt() {
        return having(GameKey.CHAT_WITHOUT_CRYPT);
    }

    /** The game that has the QuakeWorld master port. */
    public Optional<Game> quakeWorld() {
        return first(GameKey.QUAKEWORLD);
    }

    /** The first name of this game that another game from a file has, as a sentence about that game. */
    public Optional<String> clashWith(Game game) {
        return GameKey.claimsOf(game).stream()
                .flatMap(claim -> having(claim).stream()
                        .filter(other -> !other.id().equals(game.id()) && files.containsKey(other.id()))
                        .map(claim::takenBy))
                .findFirst();
    }

    /** Tells a listener of every game there is, and then of each that is added or changed. It must not block. */
    public synchronized Subscription watch(Consumer<Game> listener) {
        listeners.add(listener);
        all().forEach(listener);
        return () -> listeners.remove(listener);
    }

    /** Serves a game from a file. It hides the imported games that have its id or one of its names. */
    public synchronized void put(Game game) {
        if (!game.equals(files.put(game.id(), game))) {
            serve(game.id(), game);
            GameKey.claimsOf(game).forEach(claim -> having(claim).forEach(other -> settle(other.id())));
            List.copyOf(hiddenImports).forEach(this::settle);
            settle(game.id());
        }
    }

    /** Takes back a {@link #put}. */
    public synchronized void remove(String id) {
        if (files.remove(id) != null) {
            settle(id);
            List.copyOf(hiddenImports).forEach(this::settle);
        }
    }

    /** All the imported games. Where two of them share a name, it leads to the first by id. */
    public synchronized void replaceImported(Collection<Game> games) {
        Map<String, Game> before = imports;
        Map<String, Game> after = new HashMap<>();
        games.forEach(game -> after.put(game.id(), game));
        imports = after;
        after.keySet().forEach(this::settle);
        before.keySet().stream().filter(id -> !after.containsKey(id)).forEach(this::settle);
    }

    /** The games that have a database, or that have lately had a live record. Background work is only for these. */
    public Collection<Game> inUse() {
        return inUse.all();
    }

    public boolean isInUse(Game game) {
        return inUse.contains(game.id());
    }

    /** For a game that has a database, and so stays in use. It is cheap, and waits for nothing outside this class. */
    public void markInUse(Game game) {
        inUse.keepForGood(game.id());
    }

    /** As far as {@link #markInUse} has told, which it never does in a process without databases. */
    public boolean hasDatabase(Game game) {
        return inUse.isLasting(game.id());
    }

    public List<Game> withDatabase() {
        return inUse().stream().filter(this::hasDatabase).toList();
    }

    /** For a game that has a live record. */
    public void keepInUse(String gameId, Instant until) {
        inUse.keep(gameId, until);
    }

    /** Takes out of use the games that nothing has kept beyond now. */
    public void releaseIdle(Instant now) {
        inUse.release(now);
    }

    /** Tells a listener of the games in use, and then of each that comes, changes or goes. */
    public Subscription watchInUse(UseListener listener) {
        return inUse.watch(listener);
    }

    static String normalise(String hostname) {
        String lower = hostname.toLowerCase(Locale.ROOT);
        return lower.endsWith(".") ? lower.substring(0, lower.length() - 1) : lower;
    }

    private Optional<Game> first(GameKey key) {
        List<Game> games = having(key);
        return games.isEmpty() ? Optional.empty() : Optional.of(games.get(0));
    }

    private List<Game> having(GameKey key) {
        return index.getOrDefault(key, List.of());
    }

    /** Serves the file that has this id, or else the import unless a file hides it, or else nothing. */
    private void settle(String id) {
        Game file = files.get(id);
        Game imported = imports.get(id);
        if (imported != null && (file != null || clashWith(imported).isPresent())) {
            hiddenImports.add(id);
        } else {
            hiddenImports.remove(id);
        }
        serve(id, file != null || hiddenImports.contains(id) ? file : imported);
    }

    /** Each key changes in one step, so a look-up never misses a game that is being replaced. */
    private void serve(String id, @Nullable Game game) {
        Game before = served.get(id);
        if (game == null ? before == null : game.equals(before)) {
            return;
        }
        Set<GameKey> dropped = new HashSet<>(before == null ? List.of() : GameKey.of(before));
        if (game == null) {
            served.remove(id);
            servedInOrder.remove(id);
        } else {
            served.put(id, game);
            servedInOrder.put(id, game);
            for (GameKey key : GameKey.of(game)) {
                dropped.remove(key);
                reindex(key, id, game);
            }
        }
        dropped.forEach(key -> reindex(key, id, null));
        inUse.update(id);
        if (game != null) {
            listeners.forEach(listener -> listener.accept(game));
        }
    }

    private void reindex(GameKey key, String id, @Nullable Game game) {
        List<Game> games = Stream.concat(
                        having(key).stream().filter(other -> !other.id().equals(id)), Stream.ofNullable(game))
                .sorted(BY_ID)
                .toList();
        if (games.isEmpty()) {
            index.remove(key);
        } else {
            index.put(key, games);
        }
    }
}
