package dev.rejoin.lobby.gamespy.chat;

import static java.util.Objects.requireNonNull;

import dev.rejoin.lobby.room.Guests;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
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
class ChannelBook {
    private final LiveTable<ChatChannel> table;
    private final Guests guests;
    private final PortedPlayers ported;
    private final Switchboard switchboard;
    private final Limits limits;
    private final Clock clock;

    ChannelBook(
            LiveTables tables,
            Guests guests,
            PortedPlayers ported,
            Switchboard switchboard,
            Limits limits,
            Clock clock) {
        this.table = tables.lasting("gamespy-channels", ChatChannel.class);
        this.guests = guests;
        this.ported = ported;
        this.switchboard = switchboard;
        this.limits = limits;
        this.clock = clock;
    }

    Optional<ChatChannel> find(Game game, String name) {
        return table.get(game, Names.fold(name));
    }

    Stream<ChatChannel> all(Game game) {
        return table.list(game).stream().map(LiveTable.Entry::value);
    }

    /** Changes a channel that exists. */
    ChatChannel edit(Game game, String name, java.util.function.UnaryOperator<ChatChannel> edit) {
        return requireNonNull(table.update(game, Names.fold(name), current -> {
                    if (current == null) {
                        throw Denial.notIn(name);
                    }
                    return edit.apply(current);
                })
                .after());
    }

    /** Whoever opens a channel of their own is its operator. A room has its own limit on members. */
    ChatChannel admit(Game game, Chatter.Place place, User user, String password) {
        String name = place.channel();
        return requireNonNull(table.update(game, Names.fold(name), current -> {
                    if (current == null
                            && place.room() == null
                            && table.count(game) >= limits.of(Limit.GAMESPY_CHANNELS_PER_GAME)) {
                        throw Refusal.full("This game has too many channels.");
                    }
                    ChatChannel channel = current == null ? new ChatChannel(name, Setup.NEW, List.of()) : current;
                    int headcount = channel.members().size();
                    channel.setup().requireAdmits(name, user, password, headcount);
                    if (place.room() == null && headcount >= limits.of(Limit.GAMESPY_CHANNEL_MEMBERS)) {
                        throw Refusal.full("This channel is full: it holds " + headcount + ".");
                    }
                    return channel.with(new Member(user, current == null && !Names.official(name), false, Map.of()));
                })
                .after());
    }

    /** Writes a member as this replica knows them, and the channel too if that is gone. */
    void restore(Game game, Audience audience, Member member) {
        Setup setup = audience.setup();
        table.update(game, Names.fold(audience.name()), current -> {
            ChatChannel channel = current == null ? new ChatChannel(audience.name(), setup, List.of()) : current;
            return channel.with(channel.member(member.id()).orElse(member).as(member.user()));
        });
    }

    void vacate(Game game, Chatter.Place place, String userId) {
        table.update(
                game,
                Names.fold(place.channel()),
                current -> current == null
                        ? null
                        : current.without(user -> user.id().equals(userId)));
        if (place.room() != null) {
            guests.unseat(game, place.room(), guest -> guest.id().equals(userId));
        }
    }

    /** Brings an audience up to the records, and gives the connections that those lack or have under another nick. */
    List<Chatter> compare(Game game, Audience audience) {
        synchronized (audience) {
            Optional<ChatChannel> channel = find(game, audience.name());
            List<Member> members =
                    new ArrayList<>(channel.map(ChatChannel::members).orElse(List.of()));
            Map<String, String> recorded = new HashMap<>();
            members.forEach(member -> recorded.put(member.id(), member.user().nick()));
            String room = audience.place.room();
            if (room != null) {
                Guests.Company company = guests.in(game, room);
                recorded.entrySet()
                        .retainAll(company.guests().stream()
                                .map(guest -> Map.entry(guest.id(), guest.name()))
                                .collect(Collectors.toSet()));
                members.addAll(ported.asMembers(game, company.players()));
            }
            audience.compare(channel.map(ChatChannel::setup).orElse(null), members, clock.instant());
            return audience.listeners().stream()
                    .filter(chatter -> !chatter.nick().equals(recorded.get(chatter.id)))
                    .toList();
        }
    }

    void evict(Game game, String deadReplica) {
        Map<User, List<Notice>> quits = new HashMap<>();
        all(game).forEach(channel -> {
            List<User> gone = channel.members().stream()
                    .map(Member::user)
                    .filter(user -> user.replica().equals(deadReplica))
                    .toList();
            if (!gone.isEmpty()) {
                table.update(
                        game,
                        Names.fold(channel.name()),
                        current -> current == null ? null : current.without(gone::contains));
            }
            gone.forEach(user -> quits.computeIfAbsent(user, unused -> new ArrayList<>())
                    .add(Notice.of(
                            Notice.Kind.LEFT,
                            channel.name(),
                            user,
                            user.does("QUIT").saying("Connection lost"))));
        });
        quits.values().forEach(notices -> switchboard.announce(game, notices));
        guests.evict(game, deadReplica);
    }
}
