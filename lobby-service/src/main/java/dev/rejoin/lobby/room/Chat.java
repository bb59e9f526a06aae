package dev.rejoin.lobby.room;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.Event;
import dev.rejoin.platform.live.Events;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.platform.sanction.Sanctions;
import dev.rejoin.platform.time.Jobs;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The rules of talking in a room. */
@Component
public class Chat {
    private static final Duration REPEATS_KNOWN_FOR = Duration.ofMinutes(5);
    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(30);

    private final Seatings seatings;
    private final RoomNews news;
    private final OnlinePlayers players;
    private final Events events;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;
    private final MeterRegistry meters;
    /** The keys of lines that were delivered. A busy room pushes a line out of the mailboxes before a retry comes. */
    private final LiveTable<Boolean> said;

    Chat(
            Seatings seatings,
            OnlinePlayers players,
            Events events,
            Limits limits,
            RateLimiter limiter,
            MeterRegistry meters,
            LiveTables tables,
            Clock clock,
            Jobs jobs,
            GameCatalogue catalogue,
            Sanctions sanctions,
            RoomNews news) {
        this.news = news;
        this.sanctions = sanctions;
        this.seatings = seatings;
        this.players = players;
        this.events = events;
        this.limits = limits;
        this.limiter = limiter;
        this.meters = meters;
        this.said = tables.expiring(
                "chat-keys", Boolean.class, unused -> clock.instant().plus(REPEATS_KNOWN_FOR));
        jobs.everyFor(
                "chat-keys",
                SWEEP_PERIOD,
                catalogue::all,
                game -> said.due(game, clock.instant()).forEach(entry -> said.removeIfUnchanged(game, entry)));
    }

    /** Reaches every member, the speaker included, but for those who block the speaker. */
    public void say(Caller caller, String roomId, @Nullable String text, @Nullable RequestKey key) {
        Game game = caller.game();
        Rooms.require(game, roomId);
        String line = Input.line("text", text, limits.of(Limit.CHAT_LENGTH));
        if (key != null && said.get(game, key.value()).isPresent()) {
            return;
        }
        Seating seating = seatings.of(game, roomId);
        if (!seating.sessions().contains(caller.session())) {
            throw Refusal.forbidden("Enter the room " + Input.quote(roomId) + " before you talk in it.");
        }
        caller.takePerAccount(limiter, Rate.CHAT_PER_ACCOUNT);
        sanctions.requireVoice(game, caller.accountId());
        OnlinePlayer speaker = players.of(caller);
        List<String> listeners = seating.listeners(speaker.blockedBy());
        // The mailboxes drop a repeat that overtakes the note of its key, which is made last so that no line is lost.
        events.toSessions(
                listeners,
                Event.of("room.chat")
                        .with("room", roomId)
                        .with("from", speaker.card().ref())
                        .with("text", line)
                        .once(key == null ? null : key.value()));
        if (key == null || said.put(game, key.value(), true).changed()) {
            if (!seating.guests().isEmpty()) {
                news.publish(game, roomId, RoomNews.Kind.SAID, speaker.card().ref(), line, speaker.blockedBy());
            }
            meters.counter("rejoin.chat.lines", "game", game.id()).increment();
        }
    }
}
