package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.lobby.room.Guest;
import dev.rejoin.lobby.room.GuestService;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Who is in which channel. A room's channel has no record: it is read from the room's members, and written to them.
 * Every other channel has a record of its own.
 */
@Component
class ChannelStore {
    private final LiveTable<ChatChannel> table;
    private final GuestService guests;
    private final ApiPlayerBridge apiPlayers;
    private final ChatRouter router;
    private final Limits limits;
    private final Clock clock;

    ChannelStore(
            LiveTables tables,
            GuestService guests,
            ApiPlayerBridge apiPlayers,
            ChatRouter router,
            Limits limits,
            Clock clock) {
        this.table = tables.lasting("gamespy-channels", ChatChannel.class);
        this.guests = guests;
        this.apiPlayers = apiPlayers;
        this.router = router;
        this.limits = limits;
        this.clock = clock;
    }

    static Optional<Game.Room> roomOf(Game game, String channel) {
        return game.roomOfGroup(PeerNames.groupOf(channel));
    }

    Optional<ChatChannel> find(Game game, String name) {
        Game.Room room = roomOf(game, name).orElse(null);
        return room == null
                ? table.get(game, ChatNames.fold(name))
                : Optional.of(ChatChannel.of(
                                room, guests.occupants(game, room.id()).guests()))
                        .filter(channel -> !channel.members().isEmpty());
    }

    Stream<ChatChannel> all(Game game) {
        return Stream.concat(
                guests.all(game).entrySet().stream().map(room -> ChatChannel.of(room.getKey(), room.getValue())),
                table.list(game).stream().map(LiveTable.Entry::value));
    }

    /** Changes a channel that exists. */
    ChatChannel edit(Game game, String name, UnaryOperator<ChatChannel> edit) {
        Game.Room room = roomOf(game, name).orElse(null);
        if (room != null) {
            // Without an operator, members can change only their own keys, so no two edits meet.
            ChatChannel before = find(game, name).orElseThrow(() -> IrcErrorException.notIn(name));
            ChatChannel after = edit.apply(before);
            Set<ChannelMember> unchanged = Set.copyOf(before.members());
            after.members().stream()
                    .filter(member -> !unchanged.contains(member))
                    .forEach(member -> guests.setKeys(game, room.id(), member.id(), member.keys()));
            return after;
        }
        return requireNonNull(table.update(game, ChatNames.fold(name), current -> {
                    if (current == null) {
                        throw IrcErrorException.notIn(name);
                    }
                    return edit.apply(current);
                })
                .after());
    }

    /** Seats a connection in a room, or writes its nick and keys again. It gives the channel with that member alone. */
    ChatChannel seat(ChatConnection connection, Game.Room room, Map<String, String> keys) {
        Guest guest = connection.asGuest(keys);
        guests.seat(connection.game, room, guest);
        return ChatChannel.of(room, List.of(guest));
    }

    /** For a channel that is no room's. Whoever opens one of their own is its operator. */
    ChatChannel admit(Game game, String name, ChatUser user, String password) {
        return requireNonNull(table.update(game, ChatNames.fold(name), current -> {
                    if (current == null && table.count(game) >= limits.of(Limit.GAMESPY_CHANNELS_PER_GAME)) {
                        throw Refusal.full("This game has too many channels.");
                    }
                    ChatChannel channel =
                            current == null ? new ChatChannel(name, ChannelSettings.NEW, List.of()) : current;
                    int headcount = channel.members().size();
                    channel.settings().requireAdmits(name, user, password, headcount);
                    if (headcount >= limits.of(Limit.GAMESPY_CHANNEL_MEMBERS)) {
                        throw Refusal.full("This channel is full: it holds " + headcount + ".");
                    }
                    return channel.with(
                            new ChannelMember(user, current == null && !ChatNames.official(name), false, Map.of()));
                })
                .after());
    }

    /** Writes a member as this replica knows them, and the channel too if that is gone. */
    void restore(ChatConnection connection, LocalChannel localChannel, ChannelMember member) {
        Game game = connection.game;
        Game.Room room = roomOf(game, localChannel.name()).orElse(null);
        if (room != null) {
            seat(connection, room, member.keys());
            return;
        }
        ChannelSettings settings = localChannel.settings();
        table.update(game, ChatNames.fold(localChannel.name()), current -> {
            ChatChannel channel = current == null ? new ChatChannel(localChannel.name(), settings, List.of()) : current;
            return channel.with(channel.member(member.id()).orElse(member).withUser(member.user()));
        });
    }

    void vacate(Game game, ChatConnection.Place place, String userId) {
        if (place.room() == null) {
            remove(game, place.channel(), user -> user.id().equals(userId));
        } else {
            guests.unseat(game, place.room(), guest -> guest.id().equals(userId));
        }
    }

    /** Brings a local channel up to its record, and gives the connections that the record lacks or has under another nick. */
    List<ChatConnection> compare(Game game, LocalChannel localChannel) {
        synchronized (localChannel) {
            List<ChannelMember> members = new ArrayList<>();
            String room = localChannel.place.room();
            Optional<ChatChannel> channel =
                    room == null ? table.get(game, ChatNames.fold(localChannel.name())) : Optional.empty();
            channel.ifPresent(found -> members.addAll(found.members()));
            if (room != null) {
                GuestService.Occupants occupants = guests.occupants(game, room);
                occupants.guests().forEach(guest -> members.add(ChannelMember.of(guest)));
                members.addAll(apiPlayers.asMembers(game, occupants.players()));
            }
            localChannel.compare(channel.map(ChatChannel::settings).orElse(null), members, clock.instant());
            Set<ChatUser> recorded = members.stream().map(ChannelMember::user).collect(Collectors.toSet());
            return localChannel.listeners().stream()
                    .filter(connection -> !recorded.contains(connection.user()))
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
                remove(game, channel.name(), gone::contains);
            }
            gone.forEach(user -> quits.computeIfAbsent(user, unused -> new ArrayList<>())
                    .add(ChannelEvent.quit(channel.name(), user, "Connection lost")));
        });
        guests.evict(game, deadReplica);
        quits.values().forEach(events -> router.announce(game, events));
    }

    private void remove(Game game, String name, Predicate<ChatUser> gone) {
        table.update(game, ChatNames.fold(name), current -> current == null ? null : current.without(gone));
    }
}
