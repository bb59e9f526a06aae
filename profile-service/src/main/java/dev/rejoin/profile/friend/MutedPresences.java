package dev.rejoin.profile.friend;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.Attendance;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.time.Jobs;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** A muted player's friends see their status, room and server, but none of their words. */
@Component
class MutedPresences {
    private static final Duration PERIOD = Duration.ofSeconds(1);

    private final OnlinePlayers players;
    private final Sanctions sanctions;
    private final Set<Game> withNewSanctions = ConcurrentHashMap.newKeySet();

    MutedPresences(OnlinePlayers players, Sanctions sanctions, Jobs jobs) {
        this.players = players;
        this.sanctions = sanctions;
        sanctions.watch(withNewSanctions::add);
        jobs.everyFor("muted-presences", PERIOD, () -> List.copyOf(withNewSanctions), this::silenceAll);
    }

    Attendance silencedIfMuted(Game game, long accountId, Attendance session) {
        if (sanctions.muteOf(game, accountId).isEmpty()) {
            return session;
        }
        Attendance.GameSpy gamespy = session.gamespy();
        return session.withStatus(
                session.status(), null, gamespy == null ? null : new Attendance.GameSpy(gamespy.code(), ""));
    }

    /** What was written before the mute may well be its cause. */
    private void silenceAll(Game game) {
        withNewSanctions.remove(game);
        List<OnlinePlayer> muted = players.table().list(game).stream()
                .map(LiveTable.Entry::value)
                .filter(player -> sanctions.muteOf(game, player.accountId()).isPresent())
                .toList();
        for (OnlinePlayer player : muted) {
            for (Attendance each : player.sessions()) {
                players.updateSession(
                        game,
                        player.card().id(),
                        each.session(),
                        session -> silencedIfMuted(game, player.accountId(), session));
            }
        }
    }
}
