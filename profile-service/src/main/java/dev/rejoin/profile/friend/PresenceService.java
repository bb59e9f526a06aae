package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.contracts.session.PresenceStatus;
import dev.rejoin.contracts.session.SessionActivity;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Sets a session's status. A muted player's friends see their status, room and server, but none of their words. */
@Service
public class PresenceService {
    private static final Set<PresenceStatus> SETTABLE =
            EnumSet.of(PresenceStatus.ONLINE, PresenceStatus.AWAY, PresenceStatus.PLAYING);

    private final OnlinePlayers players;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final Set<Game> withNewSanctions = ConcurrentHashMap.newKeySet();

    PresenceService(OnlinePlayers players, Sanctions sanctions, Limits limits, RateLimiter limiter) {
        this.players = players;
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
        sanctions.watch(withNewSanctions::add);
    }

    public void set(Caller caller, @Nullable String status, @Nullable String text) {
        set(caller, InputChecks.choice("status", status, SETTABLE), text, null);
    }

    public void set(
            Caller caller, PresenceStatus chosen, @Nullable String text, SessionActivity.@Nullable GameSpy gamespy) {
        String checked = InputChecks.optionalLine("text", text, limits.of(Limit.PRESENCE_TEXT_LENGTH));
        caller.takePerSession(limiter, Rate.PRESENCE_CHANGES_PER_SESSION);
        players.updateSession(
                caller.game(),
                caller.profileId(),
                caller.session(),
                session -> silencedIfMuted(
                        caller.game(), caller.accountId(), session.withStatus(chosen, checked, gamespy)));
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void silenceAll() {
        Independently.forEach(List.copyOf(withNewSanctions), this::silenceAll);
    }

    private SessionActivity silencedIfMuted(Game game, long accountId, SessionActivity session) {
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
