package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.lobby.room.Guests;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.live.Await;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The rules of joining and leaving. Only a user's own dialogue does either for them, so the two never race. */
@Component
class Membership {
    private final ChannelBook book;
    private final Switchboard switchboard;
    private final Guests guests;
    private final Nicks nicks;
    private final Conduct conduct;
    private final Limits limits;
    private final LiveTopic<Kick> kicks;

    record Kick(String user, String channel, IrcLine line) {}

    Membership(
            ChannelBook book,
            Switchboard switchboard,
            Guests guests,
            Nicks nicks,
            Conduct conduct,
            Limits limits,
            LiveTopics topics) {
        this.book = book;
        this.switchboard = switchboard;
        this.guests = guests;
        this.nicks = nicks;
        this.conduct = conduct;
        this.limits = limits;
        this.kicks = topics.topic("gamespy-kicks", Kick.class);
        kicks.listen(kick -> switchboard
                .chatter(kick.user())
                .ifPresent(chatter -> chatter.later(() ->
                        chatter.in(kick.channel()).ifPresent(audience -> leave(chatter, audience, kick.line())))));
    }

    /** A game waits for one of the refusals that it knows, so every other is given as one of those. */
    void join(Chatter chatter, String name, String password) {
        Optional<Audience> joined = chatter.in(name);
        if (joined.isPresent()) {
            joined.get().sendNames(chatter);
            return;
        }
        try {
            conduct.countChange(chatter);
            enter(chatter, name, password);
        } catch (Refusal refusal) {
            throw new Denial(refusal.code() == Code.RANK_NOT_ALLOWED ? 473 : 471, name, refusal.detail());
        }
    }

    void part(Chatter chatter, Audience audience) {
        leave(chatter, audience, chatter.user().does("PART", audience.name()).saying(""));
    }

    void kick(User user, String channel, IrcLine line) {
        Await.result(kicks.send(user.replica(), new Kick(user.id(), channel, line)));
    }

    void rename(Chatter chatter, String nick) {
        User old = chatter.user();
        User user = old.called(nick);
        if (!nicks.claim(chatter, user, chatter.keys)) {
            throw new Denial(433, nick, "This nick is taken.");
        }
        chatter.become(user);
        chatter.looseNicks.add(Names.fold(old.nick()));
        IrcLine line = old.does("NICK").saying(nick);
        if (chatter.quiet || chatter.channels.isEmpty() || old.equals(user)) {
            chatter.send(line);
        }
        List<Audience> audiences = List.copyOf(chatter.channels.values());
        // The records come first, or a comparison in between would bring the old nick back.
        try {
            audiences.forEach(audience -> restore(chatter, audience));
        } finally {
            switchboard.announce(
                    chatter.game,
                    audiences.stream()
                            .map(audience -> Notice.of(Notice.Kind.RENAMED, audience.name(), user, line))
                            .toList());
            chatter.alias = null;
        }
        tidy(chatter);
    }

    /** Writes a member's records again. One whose room has filled up or gone in the meantime is put out. */
    void restore(Chatter chatter, Audience audience) {
        Optional<Member> known = audience.member(chatter.id);
        if (known.isEmpty() || !chatter.channels.containsValue(audience)) {
            return;
        }
        try {
            if (roomHasMoved(chatter.game, audience)) {
                throw Refusal.notFound("This room has closed.");
            }
            roomOf(chatter.game, audience.name()).ifPresent(room -> guests.seat(chatter.game, room, chatter.asGuest()));
        } catch (Refusal refusal) {
            if (refusal.code() == Code.UNAVAILABLE) {
                throw refusal;
            }
            leave(
                    chatter,
                    audience,
                    IrcLine.of("KICK", audience.name(), chatter.nick())
                            .from(IrcLine.SERVER + "!s@s")
                            .saying(refusal.detail()));
            return;
        }
        Member member = known.get().as(chatter.user());
        book.restore(chatter.game, audience, member);
        switchboard.announce(chatter.game, List.of(Notice.arrived(audience.name(), member)));
    }

    /** It may be called again if the backplane refuses. */
    void quit(Chatter chatter) {
        List<Notice> notices = new ArrayList<>();
        for (Audience audience : List.copyOf(chatter.channels.values())) {
            stopListening(chatter, audience);
            notices.add(Notice.of(
                    Notice.Kind.LEFT,
                    audience.name(),
                    chatter.user(),
                    chatter.user().does("QUIT").saying("Quit")));
        }
        if (chatter.registered()) {
            chatter.looseNicks.add(Names.fold(chatter.nick()));
        }
        try {
            nicks.release(chatter, "");
            vacate(chatter);
        } finally {
            switchboard.announce(chatter.game, notices);
        }
    }

    /** Clears the records that name a user and should not. */
    void tidy(Chatter chatter) {
        vacate(chatter);
        nicks.release(chatter, chatter.nick());
    }

    /** Whether the game's file now gives the channel's number to another room, or to none. */
    static boolean roomHasMoved(Game game, Audience audience) {
        return !Objects.equals(
                audience.place.room(),
                roomOf(game, audience.name()).map(Game.Room::id).orElse(null));
    }

    private void enter(Chatter chatter, String name, String password) {
        Names.requireChannel(name);
        Game game = chatter.game;
        Game.Room room = roomOf(game, name).orElse(null);
        if (room == null && Names.fold(name).startsWith("#gpg!")) {
            throw new Denial(403, name, "This game has no such room.");
        }
        int max = limits.of(Limit.GAMESPY_CHANNELS_PER_CONNECTION);
        if (chatter.channels.size() >= max) {
            throw new Denial(405, name, "You may be in " + max + " channels.");
        }
        if (switchboard
                .audience(game.id(), name)
                .filter(audience -> roomHasMoved(game, audience))
                .isPresent()) {
            throw Refusal.unavailable("The rooms are being changed.");
        }
        vacate(chatter);
        Chatter.Place place = new Chatter.Place(name, room == null ? null : room.id());
        chatter.loosePlaces.add(place);
        if (room != null) {
            guests.requireRank(
                    game, room, () -> chatter.player == null ? 0 : conduct.rank(chatter), () -> conduct.rank(chatter));
            guests.seat(game, room, chatter.asGuest());
        }
        ChatChannel channel = book.admit(game, place, chatter.user(), password);
        Member member = channel.require(chatter.user());
        List<Audience> otherRooms = chatter.channels.values().stream()
                .filter(other -> room != null && other.place.room() != null)
                .toList();
        switchboard.attend(game, new Chatter.Place(channel.name(), place.room()), audience -> {
            book.compare(game, audience);
            audience.add(chatter, member);
            chatter.channels.put(Names.fold(name), audience);
        });
        chatter.loosePlaces.remove(place);
        switchboard.announce(game, List.of(Notice.arrived(channel.name(), member)));
        otherRooms.forEach(other -> part(chatter, other));
    }

    private void leave(Chatter chatter, Audience audience, IrcLine line) {
        stopListening(chatter, audience);
        try {
            vacate(chatter);
        } finally {
            chatter.send(line);
            switchboard.announce(
                    chatter.game, List.of(Notice.of(Notice.Kind.LEFT, audience.name(), chatter.user(), line)));
        }
    }

    private void stopListening(Chatter chatter, Audience audience) {
        chatter.loosePlaces.add(audience.place);
        chatter.channels.remove(Names.fold(audience.name()));
        switchboard.attend(chatter.game, audience.place, current -> current.remove(chatter));
    }

    private void vacate(Chatter chatter) {
        for (Chatter.Place place : List.copyOf(chatter.loosePlaces)) {
            book.vacate(chatter.game, place, chatter.id);
            chatter.loosePlaces.remove(place);
        }
    }

    private static Optional<Game.Room> roomOf(Game game, String channel) {
        return game.roomOfGroup(PeerNames.groupOf(channel));
    }
}
