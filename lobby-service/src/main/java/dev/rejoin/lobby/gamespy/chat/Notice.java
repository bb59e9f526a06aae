package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a channel, for every replica that has members there.
 *
 * @param members those whom it concerns, as they are now
 * @param setup null if it is unchanged
 * @param line null if clients are not told
 * @param blockedBy the accounts that are not told
 */
record Notice(
        Kind kind,
        String channel,
        List<Member> members,
        @Nullable Setup setup,
        @Nullable IrcLine line,
        Set<Long> blockedBy) {
    enum Kind {
        ARRIVED,
        LEFT,
        RENAMED,
        CHANGED,
        SAID
    }

    static Notice changed(String channel, List<Member> members, @Nullable Setup setup, @Nullable IrcLine line) {
        return new Notice(Kind.CHANGED, channel, members, setup, line, Set.of());
    }

    static Notice said(String channel, User user, IrcLine line, Set<Long> blockedBy) {
        return new Notice(Kind.SAID, channel, List.of(new Member(user, false, false, Map.of())), null, line, blockedBy);
    }

    static Notice arrived(String channel, Member member) {
        return new Notice(
                Kind.ARRIVED, channel, List.of(member), null, member.user().does("JOIN", channel), Set.of());
    }

    static Notice of(Kind kind, String channel, User user, IrcLine line) {
        return new Notice(kind, channel, List.of(new Member(user, false, false, Map.of())), null, line, Set.of());
    }

    static Notice parted(String channel, User user) {
        return of(Kind.LEFT, channel, user, user.does("PART", channel).saying(""));
    }
}
