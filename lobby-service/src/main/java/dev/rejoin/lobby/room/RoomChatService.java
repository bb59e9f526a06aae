package dev.rejoin.lobby.room;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Independently;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.EventSender;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The rules of talking in a room. */
@Component
public class RoomChatService {
    private static final Duration REPEATS_KNOWN_FOR = Duration.ofMinutes(5);

    private final Clock clock;
    private final GameCatalogue catalogue;
    private final RoomMemberStore memberStore;
    private final RoomActivityTopic news;
    private final OnlinePlayers players;
    private final EventSender events;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final MeterRegistry meters;
    /** The keys of lines that were delivered. A busy room pushes a line out of the mailboxes before a retry comes. */
    private final LiveTable<Boolean> said;

    RoomChatService(
            RoomMemberStore memberStore,
            OnlinePlayers players,
            EventSender events,
            Limits limits,
            RateLimiter limiter,
            MeterRegistry meters,
            LiveTables tables,
            Clock clock,
            GameCatalogue catalogue,
            Sanctions sanctions,
            RoomActivityTopic news) {
        this.news = news;
        this.sanctions = sanctions;
        this.memberStore = memberStore;
        this.players = players;
        this.events = events;
        this.limits = limits;
        this.limiter = limiter;
        this.meters = meters;
        this.said = tables.expiring(
                "chat-keys", Boolean.class, unused -> clock.instant().plus(REPEATS_KNOWN_FOR));
        this.clock = clock;
        this.catalogue = catalogue;
    }

    @Scheduled(initialDelay = 30, fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void expireRepeatKeys() {
        Independently.forEach(
                catalogue.all(),
                game -> said.due(game, clock.instant()).forEach(entry -> said.removeIfUnchanged(game, entry)));
    }

    /** Reaches every member, the speaker included, but for those who block the speaker. */
    public void say(Caller caller, String roomId, @Nullable String text, @Nullable RequestKey key) {
        Game game = caller.game();
        RoomService.require(game, roomId);
        String line = InputChecks.line("text", text, limits.of(Limit.CHAT_LENGTH));
        if (key != null && said.get(game, key.value()).isPresent()) {
            return;
        }
        RoomMembers roomMembers = memberStore.of(game, roomId);
        if (!roomMembers.sessions().contains(caller.session())) {
            throw Refusal.forbidden("Enter the room " + InputChecks.quote(roomId) + " before you talk in it.");
        }
        caller.takePerAccount(limiter, Rate.CHAT_PER_ACCOUNT);
        sanctions.requireVoice(game, caller.accountId());
        OnlinePlayer speaker = players.of(caller);
        List<String> listeners = roomMembers.listeners(speaker.blockedBy());
        // The mailboxes drop a repeat that overtakes the note of its key, which is made last so that no line is lost.
        events.toSessions(
                listeners,
                Event.of("room.chat")
                        .with("room", roomId)
                        .with("from", speaker.card().ref())
                        .with("text", line)
                        .once(key == null ? null : key.value()));
        if (key == null || said.put(game, key.value(), true).changed()) {
            if (!roomMembers.guests().isEmpty()) {
                news.publish(
                        game,
                        roomId,
                        RoomActivityTopic.Kind.SAID,
                        speaker.card().ref(),
                        line,
                        speaker.blockedBy());
            }
            meters.counter("rejoin.chat.lines", "game", game.id()).increment();
        }
    }
}
