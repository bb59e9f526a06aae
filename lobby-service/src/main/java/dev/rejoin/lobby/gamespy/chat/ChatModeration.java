package dev.rejoin.lobby.gamespy.chat;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rejoin.platform.admin.AuditEntry;
import dev.rejoin.platform.admin.AuditPost;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Page;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** What an admin may see of chat's users, and do to them. */
@Service
class ChatModeration {
    private final Nicks nicks;
    private final ChannelBook book;
    private final AuditPost audit;
    private final Limits limits;
    private final Clock clock;
    private final LiveTopic<Dismissal> dismissals;

    record Item(String nick, @JsonUnwrapped Nicks.@Nullable Origin origin, List<String> channels) {}

    record Details(String nick, @Nullable String reason) {}

    record Dismissal(String user, String cause) {}

    ChatModeration(
            Nicks nicks,
            ChannelBook book,
            Switchboard switchboard,
            AuditPost audit,
            Limits limits,
            Clock clock,
            LiveTopics topics) {
        this.nicks = nicks;
        this.book = book;
        this.audit = audit;
        this.limits = limits;
        this.clock = clock;
        this.dismissals = topics.topic("gamespy-dismissals", Dismissal.class);
        dismissals.listen(dismissal -> switchboard
                .chatter(dismissal.user())
                .ifPresent(chatter -> chatter.later(() -> chatter.dismiss(dismissal.cause()))));
    }

    Page<Item> list(Game game, @Nullable String nick, Paging paging) {
        Map<String, List<String>> channels = new HashMap<>();
        book.all(game)
                .forEach(channel -> channel.members()
                        .forEach(member -> channels.computeIfAbsent(member.id(), id -> new ArrayList<>())
                                .add(channel.name())));
        return paging.slice(
                        nick == null ? nicks.all(game) : List.of(require(game, nick)),
                        String.class,
                        holder -> Names.fold(holder.user().nick()))
                .map(holder -> new Item(
                        holder.user().nick(),
                        holder.origin(),
                        channels.getOrDefault(holder.user().id(), List.of())));
    }

    /** This service has no outbox, so the log is written first: nothing is done that it does not show. */
    void kick(Game game, @Nullable String nick, @Nullable String reason) {
        Input.optionalLine("reason", reason, limits.of(Limit.REASON_LENGTH));
        Nicks.Holder holder = require(game, Input.required("nick", nick));
        String target = Optional.ofNullable(holder.origin())
                .map(origin -> origin.profile() == null ? "address:" + origin.address() : "profile:" + origin.profile())
                .orElse(null);
        User user = holder.user();
        audit.deliver(game, AuditEntry.of(clock.instant(), "chat-kick", target, new Details(user.nick(), reason)));
        Await.result(dismissals.send(user.replica(), new Dismissal(user.id(), "An admin has put you out of chat.")));
    }

    private Nicks.Holder require(Game game, String nick) {
        return nicks.find(game, nick)
                .orElseThrow(
                        () -> Refusal.notFound("Nobody in this game's chat has the nick " + Input.quote(nick) + "."));
    }
}
