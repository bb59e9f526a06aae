package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a channel, for every replica that has members there.
 *
 * @param members those whom it concerns, as they are now
 * @param settings null if it is unchanged
 * @param line null if clients are not told
 * @param blockedBy the accounts that are not told
 */
record ChannelEvent(
        Kind kind,
        String channel,
        List<ChannelMember> members,
        @Nullable ChannelSettings settings,
        @Nullable IrcLine line,
        Set<Long> blockedBy) {
    enum Kind {
        ARRIVED,
        LEFT,
        RENAMED,
        CHANGED,
        SAID
    }

    static ChannelEvent changed(
            String channel, List<ChannelMember> members, @Nullable ChannelSettings settings, @Nullable IrcLine line) {
        return new ChannelEvent(Kind.CHANGED, channel, members, settings, line, Set.of());
    }

    static ChannelEvent said(String channel, ChatUser user, IrcLine line, Set<Long> blockedBy) {
        return new ChannelEvent(Kind.SAID, channel, List.of(ChannelMember.of(user, Map.of())), null, line, blockedBy);
    }

    static ChannelEvent arrived(String channel, ChannelMember member) {
        return new ChannelEvent(
                Kind.ARRIVED, channel, List.of(member), null, member.user().line("JOIN", channel), Set.of());
    }

    static ChannelEvent of(Kind kind, String channel, ChatUser user, IrcLine line) {
        return new ChannelEvent(kind, channel, List.of(ChannelMember.of(user, Map.of())), null, line, Set.of());
    }

    static ChannelEvent quit(String channel, ChatUser user, String reason) {
        return of(Kind.LEFT, channel, user, user.line("QUIT").saying(reason));
    }

    static ChannelEvent parted(String channel, ChatUser user) {
        return of(Kind.LEFT, channel, user, user.line("PART", channel).saying(""));
    }
}
