package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.lobby.room.Guest;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A channel, which exists while it has members. A room's players who use the HTTP API are not in it. */
record ChatChannel(String name, ChannelSettings settings, List<ChannelMember> members) {
    /** A room's channel has no operator, so nobody can change its settings, and its guests are all that there is to it. */
    static ChatChannel of(Game.Room room, List<Guest> guests) {
        return new ChatChannel(
                PeerNames.groupChannel(room.groupId()),
                ChannelSettings.NEW,
                guests.stream().map(ChannelMember::of).toList());
    }

    Optional<ChannelMember> member(String id) {
        return members.stream().filter(member -> member.id().equals(id)).findFirst();
    }

    ChannelMember named(String nick) {
        return members.stream()
                .filter(member -> ChatNames.same(member.user().nick(), nick))
                .findFirst()
                .orElseThrow(() -> new IrcErrorException(401, nick, "Nobody in " + name + " has this nick."));
    }

    ChannelMember require(ChatUser user) {
        return member(user.id()).orElseThrow(() -> IrcErrorException.notIn(name));
    }

    void requireOperator(ChatUser user) {
        if (!require(user).operator()) {
            throw new IrcErrorException(482, name, "You are not this channel's operator.");
        }
    }

    ChatChannel with(ChannelSettings newSettings) {
        return new ChatChannel(name, newSettings, members);
    }

    ChatChannel with(ChannelMember member) {
        Map<String, ChannelMember> byId = new LinkedHashMap<>();
        members.forEach(other -> byId.put(other.id(), other));
        byId.put(member.id(), member);
        return new ChatChannel(name, settings, List.copyOf(byId.values()));
    }

    @Nullable
    ChatChannel without(Predicate<ChatUser> gone) {
        List<ChannelMember> rest =
                members.stream().filter(member -> !gone.test(member.user())).toList();
        return rest.isEmpty() ? null : new ChatChannel(name, settings, rest);
    }
}
