package dev.rejoin.contracts.gamespy;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.contracts.session.LiveSessions;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.SessionActivity;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The players who are logged in over GameSpy's profile protocol, for an application that imports this and never sees a
 * password. {@link LocalGameSpyLogins} is the other end.
 */
public final class GameSpyLogins {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    private final LiveTable<Login> table;
    private final LiveTable<EndedLogin> ended;
    private final OnlinePlayers players;
    private final LiveSessions sessions;
    private final LiveTopic<Question> questions;
    private final Replica replica;
    private final Map<String, CompletableFuture<Verdict>> waiting = new ConcurrentHashMap<>();

    /**
     * @param address the connection's IP, as {@link IpAddresses#format(InetAddress)} writes it
     * @param replica the one that has the connection
     */
    public record Login(int profileId, long accountId, String session, String address, String replica) {
        public boolean isFrom(InetAddress ip) {
            return address.equals(IpAddresses.format(ip));
        }
    }

    /** A profile's latest login that is over, keyed by the profile. Until the deadline it confirms a match that it left. */
    public record EndedLogin(Login login, Instant until) {
        public static LiveTable<EndedLogin> table(LiveTables tables) {
            return tables.expiring("gamespy-ended-logins", EndedLogin.class, EndedLogin::until);
        }
    }

    public record Question(String id, String asker, String session, String challenge, String answer, String from) {
        public static LiveTopic<Question> topic(LiveTopics topics) {
            return topics.topic("gamespy-questions", Question.class);
        }
    }

    /** @param throttled why the answer was not looked at */
    public record Verdict(
            String id, boolean right, @Nullable String throttled) {
        public static LiveTopic<Verdict> topic(LiveTopics topics) {
            return topics.topic("gamespy-verdicts", Verdict.class);
        }
    }

    public GameSpyLogins(
            LiveTables tables, LiveTopics topics, OnlinePlayers players, LiveSessions sessions, Replica replica) {
        this.table = table(tables);
        this.ended = EndedLogin.table(tables);
        this.players = players;
        this.sessions = sessions;
        this.questions = Question.topic(topics);
        this.replica = replica;
        Verdict.topic(topics)
                .listen(verdict ->
                        Optional.ofNullable(waiting.get(verdict.id())).ifPresent(asked -> asked.complete(verdict)));
    }

    /** Keyed by session, so that a login and the one that displaces it never write the same record. */
    public static LiveTable<Login> table(LiveTables tables) {
        return tables.lasting("gamespy-logins", Login.class);
    }

    /** Empty unless the profile has such a login, and its session is active. */
    public Optional<Login> of(Game game, int profileId) {
        return allOf(game, profileId).stream().findFirst();
    }

    /** Only a shared account has more than one. */
    public List<Login> allOf(Game game, int profileId) {
        return players.get(game, profileId)
                .map(player ->
                        player.sessions().stream().map(SessionActivity::session).toList())
                .map(ids -> sessions.activeAmong(game, ids))
                .map(active -> table.getAll(game, active))
                .orElse(List.of());
    }

    /**
     * Whether an answer that a host passes on confirms a match. It blocks and refuses as {@link #isRight} does. A login that
     * has lately ended still confirms one match for each challenge, or a loser could cancel the match by leaving.
     */
    public boolean confirms(Game game, int profileId, String challenge, String answer, InetAddress host) {
        Predicate<Login> answered = login -> isRight(login, challenge, answer, host);
        return of(game, profileId).filter(answered).isPresent()
                || ended.get(game, Integer.toString(profileId))
                        .map(EndedLogin::login)
                        .filter(answered)
                        .isPresent();
    }

    /**
     * Whether an answer is the hex MD5 of the login's password and the challenge. It blocks. It refuses with
     * {@code rate-limited} after too many wrong answers, and with {@code unavailable} if the login's replica is silent.
     *
     * @param from who sent the answer: the player, or a host that passes it on
     */
    public boolean isRight(Login login, String challenge, String answer, InetAddress from) {
        Question question =
                new Question(Ids.random(), replica.id(), login.session(), challenge, answer, IpAddresses.format(from));
        CompletableFuture<Verdict> asked = new CompletableFuture<>();
        waiting.put(question.id(), asked);
        try {
            Await.result(questions.send(login.replica(), question));
            Verdict verdict =
                    Await.result(asked, TIMEOUT, "The profile-service that has this player's login does not answer.");
            if (verdict.throttled() != null) {
                throw new Refusal(ErrorCode.RATE_LIMITED, verdict.throttled());
            }
            return verdict.right();
        } finally {
            waiting.remove(question.id());
        }
    }
}
