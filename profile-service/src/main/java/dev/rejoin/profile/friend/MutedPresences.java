package dev.rejoin.profile.friend;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.SessionActivity;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** A muted player's friends see their status, room and server, but none of their words. */
@Component
class MutedPresences {

    private final OnlinePlayers players;
    private final Sanctions sanctions;
    private final Set<Game> withNewSanctions = ConcurrentHashMap.newKeySet();

    MutedPresences(OnlinePlayers players, Sanctions sanctions) {
        this.players = players;
        this.sanctions = sanctions;
        sanctions.watch(withNewSanctions::add);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void silenceAll() {
        Independently.forEach(List.copyOf(withNewSanctions), this::silenceAll);
    }

    SessionActivity silencedIfMuted(Game game, long accountId, SessionActivity session) {
        if (sanctions.muteOf(game, accountId).isEmpty()) {
            return session;
        }
        SessionActivity.GameSpy gamespy = session.gamespy();
        return session.withStatus(
                session.status(), null, gamespy == null ? null : new SessionActivity.GameSpy(gamespy.code(), ""));
    }

    /** What was written before the mute may well be its cause. */
    private void silenceAll(Game game) {
        withNewSanctions.remove(game);
        List<OnlinePlayer> muted = players.table().list(game).stream()
                .map(LiveTable.Entry::value)
                .filter(player -> sanctions.muteOf(game, player.accountId()).isPresent())
                .toList();
        for (OnlinePlayer player : muted) {
            for (SessionActivity each : player.sessions()) {
                players.updateSession(
                        game,
                        player.card().id(),
                        each.session(),
                        session -> silencedIfMuted(game, player.accountId(), session));
            }
        }
    }
}
