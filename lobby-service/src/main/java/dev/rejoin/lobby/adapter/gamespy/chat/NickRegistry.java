package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.chat.ChatNicks;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.Replica;
import dev.rejoin.lobby.overview.ChatUsers;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who has which nick in a game, and the keys that go with a user rather than with a channel. */
@Component
class NickRegistry implements ChatUsers {
    private final LiveTable<Holder> table;
    private final DeploymentSecret secret;
    private final String replica;

    /** @param origin null in a record that the first release wrote */
    record Holder(
            ChatUser user,
            Map<String, String> keys,
            @Nullable Origin origin) {}

    /** What only moderators are shown. */
    record Origin(String address, String gamename, @Nullable Integer profile, Instant since) {}

    NickRegistry(LiveTables tables, DeploymentSecret secret, Replica replica) {
        this.table = tables.lasting(ChatNicks.TABLE, Holder.class);
        this.secret = secret;
        this.replica = replica.id();
    }

    /** As {@link LiveTable.Listener#refresh}. */
    void onRefresh(Consumer<Game> listener) {
        table.watch(LiveTable.Listener.onRefresh(listener));
    }

    /** The host is the same for one address, so that a channel can ban it, and does not reveal it. */
    ChatUser newUser(ChatConnection connection, String nick, String userName) {
        String source = connection.game.id() + "/" + IpAddresses.subscriber(connection.address());
        String host = secret.digest("gamespy-chat-host", source.getBytes(UTF_8));
        return new ChatUser(connection.id, nick, userName, host.substring(0, 12), replica);
    }

    /** Takes the user's nick, or writes it again with these keys. Says whether it was free. */
    boolean claim(ChatConnection connection, ChatUser user, Map<String, String> keys) {
        String key = ChatNames.fold(user.nick());
        Holder mine = new Holder(
                user,
                keys,
                new Origin(
                        IpAddresses.format(connection.address()),
                        connection.gamename,
                        connection.provedProfile(),
                        connection.since));
        connection.staleNicks.add(key);
        boolean won = mine.equals(table.update(
                        connection.game,
                        key,
                        current -> current == null || current.user().id().equals(user.id()) ? mine : current)
                .after());
        connection.staleNicks.remove(key);
        return won;
    }

    /** Gives up the stale nicks, but for one that is in use. */
    void release(ChatConnection connection, String kept) {
        for (String key : List.copyOf(connection.staleNicks)) {
            if (!ChatNames.same(key, kept)) {
                table.update(
                        connection.game,
                        key,
                        current -> current == null || current.user().id().equals(connection.id) ? null : current);
            }
            connection.staleNicks.remove(key);
        }
    }

    Optional<Holder> find(Game game, String nick) {
        return table.get(game, ChatNames.fold(nick));
    }

    List<Holder> all(Game game) {
        return table.list(game).stream().map(LiveTable.Entry::value).toList();
    }

    @Override
    public List<User> connectedTo(Game game) {
        return game.gamespy().titles().isEmpty()
                ? List.of()
                : all(game).stream()
                        .map(Holder::user)
                        .map(user -> new User(user.nick(), PeerNames.claimedProfile(user.name())))
                        .toList();
    }

    @Override
    public List<ChatUsers.Connection> connections(Game game) {
        return all(game).stream()
                .flatMap(holder -> Stream.ofNullable(holder.origin())
                        .map(origin ->
                                new ChatUsers.Connection(holder.user().nick(), origin.profile(), origin.address())))
                .toList();
    }

    /** The keys of those who hold these nicks, by the user's id. */
    Map<String, Map<String, String>> keysOf(Game game, Stream<String> nicks) {
        Map<String, Map<String, String>> found = new HashMap<>();
        List<String> folded = nicks.map(ChatNames::fold).toList();
        if (!folded.isEmpty()) {
            table.getAll(game, folded).forEach(holder -> found.put(holder.user().id(), holder.keys()));
        }
        return found;
    }

    /** Those that hold a nick in the game. */
    List<String> replicas(Game game) {
        return all(game).stream()
                .map(holder -> holder.user().replica())
                .distinct()
                .toList();
    }

    void evict(Game game, String deadReplica) {
        table.list(game).stream()
                .filter(entry -> entry.value().user().replica().equals(deadReplica))
                .forEach(entry -> table.removeIfUnchanged(game, entry));
    }
}
