package dev.rejoin.lobby.overview;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.lobby.server.ServerRoster;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts the people who have not logged in. One person may be logged in, in chat and on a server at once, and is known
 * again by a profile id or else by name. Each person explains at most one chat user and one seat.
 */
final class GuestCensus {
    private final Map<Integer, Person> byProfile = new HashMap<>();
    private final Map<String, Deque<Person>> notInChat = new HashMap<>();
    private final Map<String, Deque<Person>> notSeated = new HashMap<>();
    private final List<Person> inChat = new ArrayList<>();
    private int guests;
    /** Seats without a name, on servers whose named players are in chat. These people presumably are too. */
    private int namelessInChat;

    private static final class Person {
        boolean chats;
        boolean seated;
    }

    private GuestCensus() {}

    static int guests(List<PlayerRef> loggedIn, List<ChatUsers.User> chat, List<ServerRoster> rosters) {
        GuestCensus census = new GuestCensus();
        loggedIn.forEach(census::addLogin);
        chat.forEach(census::addChatUser);
        // Ids first, so that a namesake does not take the place of a player who has one.
        rosters.stream()
                .flatMap(roster -> roster.rows().stream())
                .map(row -> census.byProfile.get(row.id()))
                .filter(Objects::nonNull)
                .forEach(person -> person.seated = true);
        rosters.forEach(census::addServer);
        long onlyInChat =
                census.inChat.stream().filter(person -> !person.seated).count();
        return census.guests - (int) Math.min(census.namelessInChat, onlyInChat);
    }

    private void addLogin(PlayerRef player) {
        Person person = new Person();
        byProfile.put(player.id(), person);
        index(notInChat, player.name(), person);
        index(notSeated, player.name(), person);
    }

    private void addChatUser(ChatUsers.User user) {
        // Nicks are unique, so some games put a number and an underscore before the player's name.
        String nick = user.nick();
        List<String> names = List.of(nick, nick.substring(nick.indexOf('_') + 1));
        Person person = byProfile.get(user.claimedProfile());
        if (person == null || person.chats) {
            person = names.stream()
                    .map(name -> take(notInChat, name, each -> each.chats))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        if (person == null) {
            person = new Person();
            guests++;
        }
        person.chats = true;
        inChat.add(person);
        for (String name : names) {
            index(notSeated, name, person);
        }
    }

    private void addServer(ServerRoster roster) {
        ServerRoster.Headcount headcount = roster.headcount();
        int people = headcount.players() + headcount.spectators();
        int known = 0;
        boolean staysInChat = false;
        for (ServerRoster.Row row : roster.rows()) {
            Person person =
                    row.id() != null ? byProfile.get(row.id()) : take(notSeated, row.name(), each -> each.seated);
            if (person != null) {
                person.seated = true;
                staysInChat |= person.chats;
                known++;
            }
        }
        guests += Math.max(0, people - known);
        if (staysInChat) {
            namelessInChat += Math.max(0, people - roster.rows().size());
        }
    }

    private static void index(Map<String, Deque<Person>> index, String name, Person person) {
        index.computeIfAbsent(name.toLowerCase(Locale.ROOT), unused -> new ArrayDeque<>(1))
                .add(person);
    }

    private static @Nullable Person take(Map<String, Deque<Person>> index, String name, Predicate<Person> taken) {
        Deque<Person> namesakes = index.get(name.toLowerCase(Locale.ROOT));
        while (namesakes != null && !namesakes.isEmpty()) {
            Person person = namesakes.remove();
            if (!taken.test(person)) {
                return person;
            }
        }
        return null;
    }
}
