package dev.rejoin.contracts.gamespy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.GameSpyLogins.EndedLogin;
import dev.rejoin.contracts.gamespy.GameSpyLogins.Login;
import dev.rejoin.contracts.gamespy.GameSpyLogins.Question;
import dev.rejoin.contracts.gamespy.GameSpyLogins.Verdict;
import dev.rejoin.contracts.limit.PasswordThrottle;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSessions;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.util.DigestUtils;

/** The {@link GameSpyLogins} whose connections this replica has, or had lately. Their passwords never leave its memory. */
public final class LocalGameSpyLogins {
    private static final int MAX_KNOWN_HOSTS = 32;
    /** How long the match that a player has left may go on. */
    private static final Duration KEPT_AFTER_END = Duration.ofHours(1);

    private final GameCatalogue catalogue;
    private final LiveTable<Login> table;
    private final LiveTable<EndedLogin> endedTable;
    private final LiveSessions sessions;
    private final PasswordThrottle passwordThrottle;
    private final Replica replica;
    private final Clock clock;
    private final Map<String, Held> held = new ConcurrentHashMap<>();
    /** By session, as {@link #held} is. */
    private final Map<String, Ended> ended = new ConcurrentHashMap<>();

    /**
     * @param hosts those that have passed on a right answer. Each can test passwords against that answer at home, so an
     *     allowance of its own tells it nothing new.
     */
    private record Held(String game, Login login, String password, Set<InetAddress> hosts) {}

    /** @param spent the challenges for which it has confirmed a match since it ended */
    private record Ended(Held held, Instant until, Set<String> spent) {
        boolean spend(String challenge, Instant now) {
            return now.isBefore(until) && spent.size() < MAX_KNOWN_HOSTS && spent.add(challenge);
        }
    }

    public LocalGameSpyLogins(
            LiveTables tables,
            LiveTopics topics,
            LiveSessions sessions,
            PasswordThrottle passwordThrottle,
            Replica replica,
            GameCatalogue catalogue,
            Clock clock) {
        this.table = GameSpyLogins.table(tables);
        this.endedTable = EndedLogin.table(tables);
        this.clock = clock;
        this.sessions = sessions;
        this.passwordThrottle = passwordThrottle;
        this.replica = replica;
        LiveTopic<Verdict> verdicts = Verdict.topic(topics);
        Question.topic(topics).listen(question -> Await.result(verdicts.send(question.asker(), verify(question))));
        table.watch(LiveTable.Listener.onRefresh(this::restore));
        this.catalogue = catalogue;
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void forgetEnded() {
        ended.values().removeIf(over -> !clock.instant().isBefore(over.until()));
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void sweep() {
        Independently.forEach(catalogue.inUse(), this::sweep);
    }

    /** Announces a login until the result is stopped. */
    public Subscription hold(Caller caller, String password) {
        Login login = new Login(
                caller.profileId(),
                caller.accountId(),
                caller.session(),
                IpAddresses.format(caller.address()),
                replica.id());
        held.put(login.session(), new Held(caller.game().id(), login, password, ConcurrentHashMap.newKeySet()));
        try {
            table.put(caller.game(), login.session(), login);
        } catch (Refusal backplaneDown) {
            held.remove(login.session());
            throw backplaneDown;
        }
        return () -> end(caller.game(), login);
    }

    /** What a client that knows the password answers to a challenge. */
    public static String answer(String password, String challenge) {
        return DigestUtils.md5DigestAsHex((password + challenge).getBytes(ISO_8859_1));
    }

    /** The ended login is in place before the live one goes, so that a snapshot always finds one of them. */
    private void end(Game game, Login login) {
        Held last = held.get(login.session());
        if (last == null) {
            return;
        }
        Instant until = clock.instant().plus(KEPT_AFTER_END);
        ended.put(login.session(), new Ended(last, until, ConcurrentHashMap.newKeySet()));
        held.remove(login.session());
        EndedLogin earlier = endedTable
                .put(game, Integer.toString(login.profileId()), new EndedLogin(login, until))
                .before();
        if (earlier != null && !earlier.login().session().equals(login.session())) {
            ended.remove(earlier.login().session());
        }
        table.remove(game, login.session());
    }

    private Verdict verify(Question question) {
        Held live = held.get(question.session());
        Ended over = live == null ? ended.get(question.session()) : null;
        Held asked = over == null ? live : over.held();
        if (asked == null) {
            return new Verdict(question.id(), false, null);
        }
        InetAddress from = IpAddresses.parseIp(question.from()).orElseThrow();
        byte[] expected = answer(asked.password(), question.challenge()).getBytes(ISO_8859_1);
        try {
            boolean right = passwordThrottle.check(
                    asked.game(),
                    Long.toString(asked.login().accountId()),
                    asked.login().isFrom(from) || asked.hosts().contains(from),
                    from,
                    () -> MessageDigest.isEqual(expected, question.answer().getBytes(ISO_8859_1)));
            if (right && asked.hosts().size() < MAX_KNOWN_HOSTS) {
                asked.hosts().add(from);
            }
            return new Verdict(
                    question.id(), right && (over == null || over.spend(question.challenge(), clock.instant())), null);
        } catch (Refusal throttled) {
            return new Verdict(question.id(), false, throttled.detail());
        }
    }

    private void restore(Game game) {
        held.values().stream()
                .filter(one -> one.game().equals(game.id()))
                .forEach(one -> table.put(game, one.login().session(), one.login()));
    }

    /** Removes ended logins whose time is up, and what a replica left behind when it died. */
    private void sweep(Game game) {
        endedTable.removeDue(game, clock.instant());
        List<String> others = table.list(game).stream()
                .map(LiveTable.Entry::key)
                .filter(session -> !held.containsKey(session))
                .toList();
        Set<String> active = sessions.activeAmong(game, others);
        others.stream().filter(session -> !active.contains(session)).forEach(session -> table.remove(game, session));
    }
}
