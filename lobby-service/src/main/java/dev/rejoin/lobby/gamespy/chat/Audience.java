package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A channel as this replica's clients have been told it, and those clients. Notices keep it current, and a comparison with
 * the records makes up for any that were lost. Reads cost no round trip, which matters as every member asks for each newcomer's keys.
 */
final class Audience {
    /** How long a member may be missing from the records. It lets a notice arrive, and another replica restore its users. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    private static final int NAMES_PER_LINE = 20;

    final Chatter.Place place;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<String, Chatter> listeners = new HashMap<>();
    private final Map<String, Instant> missingSince = new HashMap<>();
    private Setup setup = Setup.NEW;

    Audience(Chatter.Place place) {
        this.place = place;
    }

    String name() {
        return place.channel();
    }

    synchronized Setup setup() {
        return setup;
    }

    synchronized List<Member> members() {
        return List.copyOf(members.values());
    }

    synchronized Optional<Member> member(String id) {
        return Optional.ofNullable(members.get(id));
    }

    synchronized Optional<Member> named(String nick) {
        return members.values().stream()
                .filter(member -> Names.same(member.user().nick(), nick))
                .findFirst();
    }

    synchronized List<Chatter> listeners() {
        return List.copyOf(listeners.values());
    }

    synchronized void add(Chatter chatter, Member member) {
        apply(Notice.arrived(name(), member), new HashSet<>());
        listeners.put(chatter.id, chatter);
        chatter.send(member.user().does("JOIN", name()));
        if (!setup.topic().isEmpty()) {
            chatter.send(chatter.reply(332, name()).saying(setup.topic()));
        }
        sendNames(chatter);
    }

    synchronized void remove(Chatter chatter) {
        listeners.remove(chatter.id);
    }

    synchronized void sendNames(Chatter chatter) {
        List<String> names = members.values().stream()
                .map(member -> member.mark() + member.user().nick())
                .toList();
        List<IrcLine> lines = new ArrayList<>();
        for (int from = 0; from < names.size(); from += NAMES_PER_LINE) {
            lines.add(chatter.reply(353, "=", name())
                    .saying(String.join(" ", names.subList(from, Math.min(names.size(), from + NAMES_PER_LINE)))));
        }
        lines.add(chatter.reply(366, name()).saying("End of NAMES list"));
        chatter.send(lines);
    }

    /** @param told the ids of those who have had this line through another channel; it is added to */
    synchronized void apply(Notice notice, Set<String> told) {
        if (notice.setup() != null) {
            setup = notice.setup();
        }
        boolean news = notice.members().isEmpty();
        for (Member member : notice.members()) {
            news |= take(notice.kind(), member);
            if (notice.kind() == Notice.Kind.SAID) {
                told.add(member.id());
            }
        }
        IrcLine line = notice.line();
        if (news && line != null) {
            listeners.values().stream()
                    .filter(listener -> !listener.quiet && listener.hears(notice.blockedBy()) && told.add(listener.id))
                    .forEach(listener -> listener.send(line));
        }
    }

    /** Also tells the keys of a player who uses the HTTP API, as a game would have set them after joining. */
    synchronized void show(Member member) {
        Member known = members.get(member.id());
        User user = member.user();
        if (known == null) {
            apply(Notice.arrived(name(), member), new HashSet<>());
        } else if (!known.user().nick().equals(user.nick())) {
            apply(
                    Notice.of(
                            Notice.Kind.RENAMED,
                            name(),
                            user,
                            known.user().does("NICK").saying(user.nick())),
                    new HashSet<>());
        }
        boolean newKeys =
                user.replica().isEmpty() && (known == null || !known.keys().equals(member.keys()));
        IrcLine line =
                newKeys ? Keys.broadcast(Pairs.of(member.keys()), 702, name(), name(), user.nick(), "BCAST") : null;
        apply(Notice.changed(name(), List.of(member), null, line), new HashSet<>());
    }

    /** The caller must have held this object's lock since before it read the records. */
    synchronized void compare(@Nullable Setup recordedSetup, List<Member> recorded, Instant now) {
        if (recordedSetup != null) {
            setup = recordedSetup;
        }
        recorded.forEach(this::show);
        Set<String> missing = new HashSet<>(members.keySet());
        recorded.forEach(member -> missing.remove(member.id()));
        missingSince.keySet().retainAll(missing);
        for (String id : missing) {
            if (!now.isBefore(missingSince.computeIfAbsent(id, unused -> now).plus(GRACE))) {
                member(id).ifPresent(member -> apply(Notice.parted(name(), member.user()), new HashSet<>()));
            }
        }
    }

    /** Says whether that was news. */
    private boolean take(Notice.Kind kind, Member member) {
        Member known = members.get(member.id());
        return switch (kind) {
            case ARRIVED -> members.putIfAbsent(member.id(), member) == null;
            // Another replica may have taken this one for dead.
            case LEFT -> !listeners.containsKey(member.id()) && members.remove(member.id()) != null;
            case RENAMED ->
                known != null
                        && !known.user().equals(member.user())
                        && members.replace(member.id(), known.as(member.user())) != null;
            case CHANGED -> members.replace(member.id(), member) != null;
            case SAID -> true;
        };
    }
}
