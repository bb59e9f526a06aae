package dev.rejoin.match.play;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.match.player.KnownPlayer;
import dev.rejoin.match.player.PlayerTable;
import dev.rejoin.match.rating.Score;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.SqlTimes;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds matches, and puts them together with their participants and names. Call it inside {@link GameDatabase}. */
@Component
public class MatchStore {
    private static final Pattern ID = Pattern.compile("[0-9a-f]+");

    private final MatchRepository repository;
    private final ParticipantTable participantTable;
    private final PlayerTable playerTable;
    private final JdbcClient sql;

    /** A match as the admin sees it. */
    public record AdminView(
            @JsonUnwrapped MatchView match, @Nullable String hostAddress) {}

    MatchStore(MatchRepository repository, ParticipantTable participantTable, PlayerTable playerTable, JdbcClient sql) {
        this.sql = sql;
        this.repository = repository;
        this.participantTable = participantTable;
        this.playerTable = playerTable;
    }

    Match add(Match match, List<Integer> players, Set<Integer> confirmed) {
        Match saved = repository.save(match);
        participantTable.add(saved, players, confirmed);
        return saved;
    }

    boolean exists(String id) {
        return repository.findByPublicId(id).isPresent();
    }

    Optional<Match> lastUploadedWith(String serverKey) {
        return repository.findFirstByServerKeyOrderByNumberDesc(serverKey);
    }

    Map<Integer, KnownPlayer> knownPlayers(Collection<Integer> ids) {
        return playerTable.find(ids);
    }

    boolean isErased(int player) {
        return playerTable.isErased(player);
    }

    List<Participant> participants(Match match) {
        return participantTable.of(List.of(match));
    }

    void confirm(Match match, int player) {
        participantTable.confirm(match, player);
    }

    void setOutcomes(Match match, List<MatchView.Outcome> outcomes, List<Score> eligible, Instant finishedAt) {
        participantTable.setOutcomes(match, outcomes, eligible, finishedAt);
    }

    /** Gives the scores that were eligible until now. */
    List<ParticipantTable.Struck> markVoided(List<Match> matches, Instant now) {
        matches.forEach(match -> match.markVoided(now));
        return participantTable.uncount(matches);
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

    /** The open matches that are past their lifetime, or whose cancellation is due. */
    List<Match> dueToClose(Instant now, Duration lifetime, int limit) {
        return repository.findDueToClose(now.minus(lifetime), now, limit);
    }

    /** {@link Instant#MAX} if no match is open. */
    Instant nextDueToClose(Duration lifetime) {
        return sql.sql("""
                SELECT least(min(started_at) + make_interval(secs => ?), min(cancel_at)) AS due
                FROM match.match WHERE finished_at IS NULL HAVING count(*) > 0
                """)
                .param(lifetime.toSeconds())
                .query((row, number) -> SqlTimes.instant(row, "due"))
                .optional()
                .orElse(Instant.MAX);
    }

    Page<MatchView> confirmedBy(Game game, int player, Paging paging) {
        long before = paging.beforeId();
        Page<Match> page = paging.page(repository.findConfirmed(player, before, paging.rowsToFetch()), Match::number);
        return page.map(viewer(game, page.items()));
    }

    public Page<AdminView> latest(Game game, MatchFilter filter, Paging paging) {
        long before = paging.beforeId();
        Page<Match> page = paging.page(
                repository.findByNumberInOrderByNumberDesc(filter.numbers(sql, before, paging.rowsToFetch())),
                Match::number);
        Function<Match, MatchView> viewer = viewer(game, page.items());
        return page.map(match -> new AdminView(viewer.apply(match), match.hostAddress()));
    }

    public AdminView adminView(Game game, String id) {
        Match match = find(id);
        return new AdminView(view(game, match), match.hostAddress());
    }

    MatchView view(Game game, Match match) {
        return view(game, match, participants(match));
    }

    /** With the seats as the caller has them. */
    MatchView view(Game game, Match match, List<Participant> seats) {
        return viewer(game, List.of(match), seats).apply(match);
    }

    /** Reads the seats and names of all the matches at once. */
    private Function<Match, MatchView> viewer(Game game, List<Match> matches) {
        return viewer(game, matches, participantTable.of(matches));
    }

    private Function<Match, MatchView> viewer(Game game, List<Match> matches, List<Participant> seats) {
        Map<Integer, KnownPlayer> known = new HashMap<>();
        seats.forEach(seat -> known.put(seat.player(), seat.known()));
        List<Integer> otherHosts = matches.stream()
                .map(Match::host)
                .filter(host -> host != null && !known.containsKey(host))
                .toList();
        if (!otherHosts.isEmpty()) {
            known.putAll(playerTable.find(otherHosts));
        }
        Map<Long, List<Participant>> byMatch = seats.stream().collect(Collectors.groupingBy(Participant::match));
        return match -> match.view(game, byMatch.getOrDefault(match.number(), List.of()), known);
    }

    /** Refuses what can be no match's id. */
    static String checkedId(String id) {
        if (!ID.matcher(id).matches()) {
            throw unknown(id);
        }
        return id;
    }

    private static Match lookUp(String id, Function<String, Optional<Match>> query) {
        return query.apply(checkedId(id)).orElseThrow(() -> unknown(id));
    }

    private static Refusal unknown(String id) {
        return Refusal.notFound("There is no match " + InputChecks.quote(id) + ".");
    }
}
