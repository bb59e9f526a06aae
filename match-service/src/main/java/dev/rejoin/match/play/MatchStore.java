package dev.rejoin.match.play;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerCopies;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds matches, and puts them together with their seats and names. Call it inside {@link GameDatabase}. */
@Component
class MatchStore {
    private static final Pattern ID = Pattern.compile("[0-9a-f]+");

    private final MatchRepository repository;
    private final Seats seats;
    private final PlayerCopies copies;
    private final JdbcClient sql;

    /** A match as the admin sees it. */
    record AdminView(
            @JsonUnwrapped MatchView match, @Nullable String hostAddress) {}

    MatchStore(MatchRepository repository, Seats seats, PlayerCopies copies, JdbcClient sql) {
        this.sql = sql;
        this.repository = repository;
        this.seats = seats;
        this.copies = copies;
    }

    Match add(Match match, List<Integer> players) {
        Match saved = repository.save(match);
        seats.add(saved, players);
        return saved;
    }

    Match find(String id) {
        return lookUp(id, repository::findByPublicId);
    }

    /** Confirmations and results of one match take turns. */
    Match lock(String id) {
        return lookUp(id, repository::findLockedByPublicId);
    }

    /** Newest first. */
    List<Match> lock(MatchFilter filter, long before, int limit) {
        return repository.findLockedByNumberInOrderByNumberDesc(filter.numbers(sql, before, limit));
    }

    Page<MatchView> confirmedBy(Game game, int player, Paging paging) {
        long before = requireNonNullElse(paging.place(Long.class), Long.MAX_VALUE);
        Page<Match> page = paging.page(repository.findConfirmed(player, before, paging.rowsToFetch()), Match::number);
        return new Page<>(views(game, page.items()), page.next());
    }

    Page<AdminView> latest(Game game, MatchFilter filter, Paging paging) {
        long before = requireNonNullElse(paging.place(Long.class), Long.MAX_VALUE);
        Page<Match> page = paging.page(
                repository.findByNumberInOrderByNumberDesc(filter.numbers(sql, before, paging.rowsToFetch())),
                Match::number);
        List<MatchView> views = views(game, page.items());
        return new Page<>(
                IntStream.range(0, views.size())
                        .mapToObj(i ->
                                new AdminView(views.get(i), page.items().get(i).hostAddress()))
                        .toList(),
                page.next());
    }

    AdminView adminView(Game game, Match match) {
        return new AdminView(view(game, match), match.hostAddress());
    }

    MatchView view(Game game, Match match) {
        return views(game, List.of(match)).get(0);
    }

    private List<MatchView> views(Game game, List<Match> matches) {
        List<Seat> all = seats.of(matches);
        Map<Integer, KnownPlayer> known = copies.find(Stream.concat(
                        all.stream().map(Seat::player),
                        matches.stream().map(Match::host).filter(Objects::nonNull))
                .toList());
        Map<Long, List<Seat>> byMatch = all.stream().collect(Collectors.groupingBy(Seat::match));
        return matches.stream()
                .map(match -> match.view(game, byMatch.getOrDefault(match.number(), List.of()), known))
                .toList();
    }

    private static Match lookUp(String id, Function<String, Optional<Match>> query) {
        return Optional.of(id)
                .filter(ID.asMatchPredicate())
                .flatMap(query)
                .orElseThrow(() -> Refusal.notFound("There is no match " + Input.quote(id) + "."));
    }
}
