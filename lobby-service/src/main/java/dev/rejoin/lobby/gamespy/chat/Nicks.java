package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Ids;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.Replica;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Who has which nick in a game, and the keys that go with a user rather than with a channel. */
@Component
class Nicks {
    private final LiveTable<Holder> table;
    private final LiveTable<String> salts;
    private final String replica;

    /** @param origin null where there is no connection */
    record Holder(
            User user, Map<String, String> keys, @Nullable Origin origin) {}

    /** What only an admin is shown. */
    record Origin(String address, String gamename, @Nullable Integer profile, Instant since) {}

    Nicks(LiveTables tables, Replica replica) {
        this.table = tables.lasting("gamespy-nicks", Holder.class);
        this.salts = tables.lasting("gamespy-chat-salt", String.class);
        this.replica = replica.id();
    }

    /** The host is the same for one address, so that a channel can ban it, and does not reveal it. */
    User newUser(Chatter chatter, String nick, String userName) {
        String salt = salts.update(chatter.game, "salt", current -> current == null ? Ids.secret() : current)
                .after();
        return new User(
                chatter.id,
                nick,
                userName,
                Ids.hashOf(salt + Addresses.subscriber(chatter.address())).substring(0, 12),
                replica);
    }

    /** Takes the user's nick, or writes it again with these keys. Says whether it was free. */
    boolean claim(Chatter chatter, User user, Map<String, String> keys) {
        String key = Names.fold(user.nick());
        Holder mine = new Holder(
                user,
                keys,
                new Origin(
                        Addresses.format(chatter.address()),
                        chatter.gamename,
                        Optional.ofNullable(chatter.player)
                                .map(player -> player.card().id())
                                .orElse(null),
                        chatter.since));
        chatter.looseNicks.add(key);
        boolean won = mine.equals(table.update(
                        chatter.game,
                        key,
                        current -> current == null || current.user().id().equals(user.id()) ? mine : current)
                .after());
        chatter.looseNicks.remove(key);
        return won;
    }

    /** Gives up the loose nicks, but for one that is in use. */
    void release(Chatter chatter, String kept) {
        for (String key : List.copyOf(chatter.looseNicks)) {
            if (!Names.same(key, kept)) {
                table.update(
                        chatter.game,
                        key,
                        current -> current == null || current.user().id().equals(chatter.id) ? null : current);
            }
            chatter.looseNicks.remove(key);
        }
    }

    Optional<Holder> find(Game game, String nick) {
        return table.get(game, Names.fold(nick));
    }

    List<Holder> all(Game game) {
        return table.list(game).stream().map(LiveTable.Entry::value).toList();
    }

    /** By the user's id. */
    Map<String, Holder> findAll(Game game, Stream<String> nicks) {
        Map<String, Holder> found = new HashMap<>();
        List<String> keys = nicks.map(Names::fold).toList();
        if (!keys.isEmpty()) {
            table.getAll(game, keys).forEach(holder -> found.put(holder.user().id(), holder));
        }
        return found;
    }

    void evict(Game game, String deadReplica) {
        table.list(game).stream()
                .filter(entry -> entry.value().user().replica().equals(deadReplica))
                .forEach(entry -> table.removeIfUnchanged(game, entry));
    }
}
