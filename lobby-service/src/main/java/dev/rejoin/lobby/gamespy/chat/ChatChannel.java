package dev.rejoin.lobby.gamespy.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A channel's record. It exists while it has members. A room's players who use the HTTP API are not in it. */
record ChatChannel(String name, Setup setup, List<Member> members) {
    Optional<Member> member(String id) {
        return members.stream().filter(member -> member.id().equals(id)).findFirst();
    }

    Member named(String nick) {
        return members.stream()
                .filter(member -> Names.same(member.user().nick(), nick))
                .findFirst()
                .orElseThrow(() -> new Denial(401, nick, "Nobody in " + name + " has this nick."));
    }

    Member require(User user) {
        return member(user.id()).orElseThrow(() -> Denial.notIn(name));
    }

    void requireOperator(User user) {
        if (!require(user).operator()) {
            throw new Denial(482, name, "You are not this channel's operator.");
        }
    }

    ChatChannel with(Setup newSetup) {
        return new ChatChannel(name, newSetup, members);
    }

    ChatChannel with(Member member) {
        return new ChatChannel(
                name,
                setup,
                member(member.id()).isPresent()
                        ? members.stream()
                                .map(other -> other.id().equals(member.id()) ? member : other)
                                .toList()
                        : Stream.concat(members.stream(), Stream.of(member)).toList());
    }

    @Nullable
    ChatChannel without(Predicate<User> gone) {
        List<Member> rest =
                members.stream().filter(member -> !gone.test(member.user())).toList();
        return rest.isEmpty() ? null : new ChatChannel(name, setup, rest);
    }
}
