package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.wire.gamespy.BackslashPairs;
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
 * A channel as this replica's clients have been told it, and those clients. It never decides who is in the channel: the
 * record in {@link ChannelStore} does.
 *
 * <p>It is kept for three reasons. IRC tells only of differences, so after a lost event the missing {@code JOIN} or
 * {@code PART} can be found only against what was told. A lost backplane is filled again from it. And reads cost no round
 * trip, which matters as every member asks for each newcomer's keys.
 */
final class LocalChannel {
    /** How long a member may be missing from the records. It lets an event arrive, and another replica restore its users. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    private static final int NAMES_PER_LINE = 20;

    final ChatConnection.Place place;
    private final Map<String, ChannelMember> members = new LinkedHashMap<>();
    private final Map<String, ChatConnection> listeners = new HashMap<>();
    private final Map<String, Instant> missingSince = new HashMap<>();
    private ChannelSettings settings = ChannelSettings.NEW;

    LocalChannel(ChatConnection.Place place) {
        this.place = place;
    }

    String name() {
        return place.channel();
    }

    synchronized ChannelSettings settings() {
        return settings;
    }

    synchronized List<ChannelMember> members() {
        return List.copyOf(members.values());
    }

    synchronized Optional<ChannelMember> member(String id) {
        return Optional.ofNullable(members.get(id));
    }

    /** In a moderated channel only operators and those with a voice may talk. */
    synchronized boolean silences(String id) {
        return settings.has('m')
                && member(id).map(ChannelMember::prefix).orElse("").isEmpty();
    }

    synchronized Optional<ChannelMember> named(String nick) {
        return members.values().stream()
                .filter(member -> ChatNames.same(member.user().nick(), nick))
                .findFirst();
    }

    synchronized List<ChatConnection> listeners() {
        return List.copyOf(listeners.values());
    }

    synchronized void add(ChatConnection connection, ChannelMember member) {
        apply(ChannelEvent.arrived(name(), member));
        listeners.put(connection.id, connection);
        connection.send(member.user().line("JOIN", name()));
        if (!settings.topic().isEmpty()) {
            connection.send(connection.reply(332, name()).saying(settings.topic()));
        }
        sendNames(connection);
    }

    synchronized void remove(ChatConnection connection) {
        listeners.remove(connection.id);
    }

    synchronized void sendNames(ChatConnection connection) {
        List<String> names = members.values().stream()
                .map(member -> member.prefix() + member.user().nick())
                .toList();
        List<IrcLine> lines = new ArrayList<>();
        for (int from = 0; from < names.size(); from += NAMES_PER_LINE) {
            lines.add(connection
                    .reply(353, "=", name())
                    .saying(String.join(" ", names.subList(from, Math.min(names.size(), from + NAMES_PER_LINE)))));
        }
        lines.add(connection.reply(366, name()).saying("End of NAMES list"));
        connection.send(lines);
    }

    void apply(ChannelEvent event) {
        apply(event, new HashSet<>());
    }

    /** @param told the ids of those who have had this line through another channel; it is added to */
    synchronized void apply(ChannelEvent event, Set<String> told) {
        if (event.settings() != null) {
            settings = event.settings();
        }
        boolean news = event.members().isEmpty();
        for (ChannelMember member : event.members()) {
            news |= updateMember(event.kind(), member);
            if (event.kind() == ChannelEvent.Kind.SAID) {
                told.add(member.id());
            }
        }
        IrcLine line = event.line();
        if (news && line != null) {
            listeners.values().stream()
                    .filter(listener -> !listener.quiet && listener.hears(event.blockedBy()) && told.add(listener.id))
                    .forEach(listener -> listener.send(line));
        }
    }

    /** Also tells the keys of a player who uses the HTTP API, as a game would have set them after joining. */
    synchronized void show(ChannelMember member) {
        ChannelMember known = members.get(member.id());
        ChatUser user = member.user();
        if (known == null) {
            apply(ChannelEvent.arrived(name(), member));
        } else if (!known.user().nick().equals(user.nick())) {
            IrcLine renamed = known.user().line("NICK").saying(user.nick());
            apply(ChannelEvent.of(ChannelEvent.Kind.RENAMED, name(), user, renamed));
        }
        boolean newKeys =
                user.replica().isEmpty() && (known == null || !known.keys().equals(member.keys()));
        IrcLine line = newKeys
                ? ChatKeyRules.broadcast(BackslashPairs.of(member.keys()), 702, name(), name(), user.nick(), "BCAST")
                : null;
        apply(ChannelEvent.changed(name(), List.of(member), null, line));
    }

    /** The caller must have held this object's lock since before it read the records. */
    synchronized void compare(@Nullable ChannelSettings recordedSettings, List<ChannelMember> recorded, Instant now) {
        if (recordedSettings != null) {
            settings = recordedSettings;
        }
        recorded.forEach(this::show);
        Set<String> missing = new HashSet<>(members.keySet());
        recorded.forEach(member -> missing.remove(member.id()));
        missingSince.keySet().retainAll(missing);
        for (String id : missing) {
            if (!now.isBefore(missingSince.computeIfAbsent(id, unused -> now).plus(GRACE))) {
                member(id).ifPresent(member -> apply(ChannelEvent.parted(name(), member.user())));
            }
        }
    }

    /** Says whether that was news. */
    private boolean updateMember(ChannelEvent.Kind kind, ChannelMember member) {
        ChannelMember known = members.get(member.id());
        return switch (kind) {
            case ARRIVED -> members.putIfAbsent(member.id(), member) == null;
            // Another replica may have taken this one for dead.
            case LEFT -> !listeners.containsKey(member.id()) && members.remove(member.id()) != null;
            case RENAMED ->
                known != null
                        && !known.user().equals(member.user())
                        && members.replace(member.id(), known.withUser(member.user())) != null;
            case CHANGED -> members.replace(member.id(), member) != null;
            case SAID -> true;
        };
    }
}
