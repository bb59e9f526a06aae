package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.room.GuestService;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The channels' records, and the seats that go with those of rooms. */
@Component
class ChannelStore {
    private final LiveTable<ChatChannel> table;
    private final GuestService guests;
    private final ApiPlayerBridge ported;
    private final ChatRouter chatRouter;
    private final Limits limits;
    private final Clock clock;

    ChannelStore(
            LiveTables tables,
            GuestService guests,
            ApiPlayerBridge ported,
            ChatRouter chatRouter,
            Limits limits,
            Clock clock) {
        this.table = tables.lasting("gamespy-channels", ChatChannel.class);
        this.guests = guests;
        this.ported = ported;
        this.chatRouter = chatRouter;
        this.limits = limits;
        this.clock = clock;
    }

    Optional<ChatChannel> find(Game game, String name) {
        return table.get(game, ChatNames.fold(name));
    }

    Stream<ChatChannel> all(Game game) {
        return table.list(game).stream().map(LiveTable.Entry::value);
    }

    /** Changes a channel that exists. */
    ChatChannel edit(Game game, String name, java.util.function.UnaryOperator<ChatChannel> edit) {
        return requireNonNull(table.update(game, ChatNames.fold(name), current -> {
                    if (current == null) {
                        throw IrcErrorException.notIn(name);
                    }
                    return edit.apply(current);
                })
                .after());
    }

    /** Whoever opens a channel of their own is its operator. A room has its own limit on members. */
    ChatChannel admit(Game game, ChatConnection.Place place, ChatUser user, String password) {
        String name = place.channel();
        return requireNonNull(table.update(game, ChatNames.fold(name), current -> {
                    if (current == null
                            && place.room() == null
                            && table.count(game) >= limits.of(Limit.GAMESPY_CHANNELS_PER_GAME)) {
                        throw Refusal.full("This game has too many channels.");
                    }
                    ChatChannel channel =
                            current == null ? new ChatChannel(name, ChannelSettings.NEW, List.of()) : current;
                    int headcount = channel.members().size();
                    channel.setup().requireAdmits(name, user, password, headcount);
                    if (place.room() == null && headcount >= limits.of(Limit.GAMESPY_CHANNEL_MEMBERS)) {
                        throw Refusal.full("This channel is full: it holds " + headcount + ".");
                    }
                    return channel.with(
                            new ChannelMember(user, current == null && !ChatNames.official(name), false, Map.of()));
                })
                .after());
    }

    /** Writes a member as this replica knows them, and the channel too if that is gone. */
    void restore(Game game, LocalChannel localChannel, ChannelMember member) {
        ChannelSettings channelSettings = localChannel.setup();
        table.update(game, ChatNames.fold(localChannel.name()), current -> {
            ChatChannel channel =
                    current == null ? new ChatChannel(localChannel.name(), channelSettings, List.of()) : current;
            return channel.with(channel.member(member.id()).orElse(member).as(member.user()));
        });
    }

    void vacate(Game game, ChatConnection.Place place, String userId) {
        table.update(
                game,
                ChatNames.fold(place.channel()),
                current -> current == null
                        ? null
                        : current.without(user -> user.id().equals(userId)));
        if (place.room() != null) {
            guests.unseat(game, place.room(), guest -> guest.id().equals(userId));
        }
    }

    /** Brings an audience up to the records, and gives the connections that those lack or have under another nick. */
    List<ChatConnection> compare(Game game, LocalChannel localChannel) {
        synchronized (localChannel) {
            Optional<ChatChannel> channel = find(game, localChannel.name());
            List<ChannelMember> members =
                    new ArrayList<>(channel.map(ChatChannel::members).orElse(List.of()));
            Map<String, String> recorded = new HashMap<>();
            members.forEach(member -> recorded.put(member.id(), member.user().nick()));
            String room = localChannel.place.room();
            if (room != null) {
                GuestService.Company company = guests.in(game, room);
                recorded.entrySet()
                        .retainAll(company.guests().stream()
                                .map(guest -> Map.entry(guest.id(), guest.name()))
                                .collect(Collectors.toSet()));
                members.addAll(ported.asMembers(game, company.players()));
            }
            localChannel.compare(channel.map(ChatChannel::setup).orElse(null), members, clock.instant());
            return localChannel.listeners().stream()
                    .filter(chatConnection -> !chatConnection.nick().equals(recorded.get(chatConnection.id)))
                    .toList();
        }
    }

    void evict(Game game, String deadReplica) {
        Map<ChatUser, List<ChannelEvent>> quits = new HashMap<>();
        all(game).forEach(channel -> {
            List<ChatUser> gone = channel.members().stream()
                    .map(ChannelMember::user)
                    .filter(user -> user.replica().equals(deadReplica))
                    .toList();
            if (!gone.isEmpty()) {
                table.update(
                        game,
                        ChatNames.fold(channel.name()),
                        current -> current == null ? null : current.without(gone::contains));
            }
            gone.forEach(user -> quits.computeIfAbsent(user, unused -> new ArrayList<>())
                    .add(ChannelEvent.of(
                            ChannelEvent.Kind.LEFT,
                            channel.name(),
                            user,
                            user.does("QUIT").saying("Connection lost"))));
        });
        quits.values().forEach(notices -> chatRouter.announce(game, notices));
        guests.evict(game, deadReplica);
    }
}
