package dev.rejoin.match.adapter.gamespy;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.match.snapshot.Snapshot;
import dev.rejoin.match.snapshot.SnapshotOrigin;
import dev.rejoin.match.snapshot.SnapshotService;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.platform.net.TcpHandler;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.StatsProofs;
import dev.rejoin.wire.gamespy.stats.ToStats;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One connection to the stats server. Games match replies to requests by their order, so each request gets exactly one. */
final class StatsHandler implements TcpHandler<String> {
    /** A host says nothing between its matches. */
    private static final Duration IDLE_TIMEOUT = Duration.ofHours(12);

    private static final int CHALLENGE_LENGTH = 10;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final TcpConnection tcpConnection;
    private final StatsAdmission admission;
    private final PersistentDataHandler requests;
    private final SnapshotService snapshots;
    private final InetAddress address;
    private final String challenge = RANDOM.ints(CHALLENGE_LENGTH, 'A', 'Z' + 1)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    private final int connection = RANDOM.nextInt(1, Integer.MAX_VALUE);
    private final String secret = Ids.random();
    private final AuthenticatedPlayers authenticated = new AuthenticatedPlayers();

    private @Nullable String gamename;

    StatsHandler(
            TcpConnection tcpConnection,
            StatsAdmission admission,
            PersistentDataHandler requests,
            SnapshotService snapshots) {
        this.tcpConnection = tcpConnection;
        this.admission = admission;
        this.requests = requests;
        this.snapshots = snapshots;
        this.address = tcpConnection.remote().getAddress();
    }

    @Override
    public void opened() {
        send(new FromStats.Challenge(challenge));
    }

    @Override
    public void received(String text) {
        ToStats message = ToStats.decode(text);
        if (gamename != null) {
            serve(
                    new SnapshotOrigin(
                            admission.gameFor(gamename, address),
                            gamename,
                            address,
                            StatsProofs.playerChallenge(connection),
                            secret),
                    message);
        } else if (message instanceof ToStats.Hello hello) {
            greet(hello);
        } else {
            tcpConnection.drop("junk");
        }
    }

    private void greet(ToStats.Hello hello) {
        try {
            admission.admit(hello, challenge, address);
            gamename = hello.gamename().toLowerCase(Locale.ROOT);
            tcpConnection.closeIfSilentFor(IDLE_TIMEOUT);
            send(new FromStats.Welcome(connection));
        } catch (Refusal refusal) {
            admission.countRefusal(refusal.code());
            send(new FromStats.Rejected(refusal.detail()));
            tcpConnection.close();
        }
    }

    private void serve(SnapshotOrigin origin, ToStats message) {
        if (!admission.isWithinRate(address)) {
            PersistentDataHandler.refusalOf(message, "Too many requests. Try again later.")
                    .ifPresent(this::send);
        } else if (message instanceof ToStats.Snapshot snapshot) {
            boolean begunHere = snapshot.connection() == null || snapshot.connection() == connection;
            BackslashPairs pairs = snapshot.pairs();
            snapshots.take(
                    origin, new Snapshot(snapshot.match(), snapshot.done(), begunHere, pairs.entries(), pairs.text()));
        } else if (message instanceof ToStats.Other other) {
            admission.logUnknownCommand(origin.gamename(), other);
        } else {
            requests.answer(origin, authenticated, message).ifPresent(this::send);
        }
    }

    private void send(FromStats message) {
        tcpConnection.send(message.encode());
    }
}
