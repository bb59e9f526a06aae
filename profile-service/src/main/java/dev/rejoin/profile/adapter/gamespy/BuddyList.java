package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.profile.friend.FriendState;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one client has been told of its friends, and so what it has yet to be told. */
final class BuddyList {
    /** Bits of a login's {@code sdkrevision}. */
    private static final int KNOWS_ACCEPTED = 1;

    private static final int KNOWS_REVOKED = 2;
    private static final int KNOWS_LISTS = 8;
    private static final String REASON = "Let's be friends.";

    private final Consumer<BuddyMessage> client;
    private final int revision;
    private final int capacity;
    /** Everyone whom the client has in memory. An old one cannot be told to forget a player who has left its list. */
    private final Set<Integer> held = new HashSet<>();

    private final Map<Integer, BuddyStatus> shown = new HashMap<>();
    private final Set<Integer> offered = new HashSet<>();
    private Set<Integer> asked = Set.of();

    BuddyList(Consumer<BuddyMessage> client, int revision, int capacity) {
        this.client = client;
        this.revision = revision;
        this.capacity = capacity;
    }

    /** What a client is sent once, at its login. Without it, a game cannot show whom its player could unblock. */
    Optional<BackslashPairs> blocked(List<Integer> ids) {
        return (revision & KNOWS_LISTS) == 0 || ids.isEmpty()
                ? Optional.empty()
                : Optional.of(BackslashPairs.EMPTY
                        .with("blk", ids.size())
                        .with("list", ids.stream().map(String::valueOf).collect(Collectors.joining(","))));
    }

    /** Old clients build their list from statuses alone, so every friend has one, online or not. */
    void replace(Map<Integer, FriendState> states, Map<Integer, BuddyStatus> friends) {
        for (int gone : List.copyOf(shown.keySet())) {
            if (!friends.containsKey(gone)) {
                shown.remove(gone);
                client.accept(
                        (revision & KNOWS_REVOKED) != 0
                                ? new BuddyMessage(BuddyMessage.REVOKED, gone, "")
                                : BuddyMessage.status(gone, BuddyStatus.GONE));
            }
        }
        // If there is not room for all, those who are online come first.
        friends.entrySet().stream()
                .sorted(Comparator.comparing(friend -> friend.getValue().code() == BuddyStatus.OFFLINE))
                .forEach(friend -> introduce(friend.getKey(), friend.getValue()));
        asked = having(states, FriendState.OUTGOING);
        Set<Integer> incoming = having(states, FriendState.INCOMING);
        offered.retainAll(incoming);
        for (int id : incoming) {
            if (makeRoom(id) && offered.add(id)) {
                client.accept(BuddyMessage.request(id, REASON));
            }
        }
    }

    /** The client has asked this player. It waits to hear of them, even if they are friends already. */
    void asked(int id) {
        asked = Stream.concat(asked.stream(), Stream.of(id)).collect(Collectors.toSet());
        held.add(id);
        shown.remove(id);
    }

    /** The client has dropped this player itself. One more status would put them back on its list. */
    void dropped(int id) {
        held.remove(id);
        shown.remove(id);
    }

    /** A request that follows this is a new one. */
    void unfriended(int id) {
        offered.remove(id);
    }

    boolean has(int id) {
        return shown.containsKey(id);
    }

    void show(int id, BuddyStatus status) {
        if (!status.equals(shown.put(id, status))) {
            client.accept(BuddyMessage.status(id, status));
        }
    }

    private void introduce(int id, BuddyStatus status) {
        if (makeRoom(id)) {
            if (asked.contains(id) && (revision & KNOWS_ACCEPTED) != 0) {
                client.accept(new BuddyMessage(BuddyMessage.ACCEPTED, id, ""));
            }
            show(id, status);
        }
    }

    /** The Tony Hawk games accept every request, so without a bound strangers could use up a console's memory. */
    private boolean makeRoom(int id) {
        return held.contains(id) || (held.size() < capacity && held.add(id));
    }

    static Set<Integer> having(Map<Integer, FriendState> states, FriendState state) {
        return states.keySet().stream()
                .filter(id -> states.get(id) == state)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
