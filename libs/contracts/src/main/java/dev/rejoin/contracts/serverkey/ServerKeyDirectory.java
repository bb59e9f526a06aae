package dev.rejoin.contracts.serverkey;

import dev.rejoin.contracts.api.AddressScope;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.sanction.Sanctions;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The server keys on the backplane, where profile-service copies them from its database. An application imports it,
 * together with {@link Sanctions}. Its methods block.
 */
public final class ServerKeyDirectory {
    /** A server calls every minute, and not each call is worth a write. */
    private static final Duration USE_NOTED_EVERY = Duration.ofMinutes(10);

    private static final String COMPLETE = "complete";
    private static final String OWN_NETWORK = "own-network";

    private final LiveTable<ServerKey> keys;
    private final LiveTable<String> notes;
    private final LiveTopic<Use> uses;
    private final Sanctions sanctions;
    private final Clock clock;

    public record Use(String game, String keyId, Instant at) {}

    public ServerKeyDirectory(LiveTables tables, LiveTopics topics, Sanctions sanctions, Clock clock) {
        this.keys = tables.lasting("server-keys", ServerKey.class);
        this.notes = tables.lasting("server-key-notes", String.class);
        this.uses = topics.topic("server-key-uses", Use.class);
        this.sanctions = sanctions;
        this.clock = clock;
    }

    /**
     * The key that a server sent from an address.
     *
     * @throws Refusal 403 if the key is unknown, is for another IP address, or has a banned host; 503 for the moment
     *     after a restart in which an unknown key may yet come back
     */
    public ServerKey authenticate(Game game, @Nullable String authKey, InetAddress caller) {
        requireMaster(game);
        if (authKey == null || authKey.isBlank()) {
            throw Refusal.forbidden("The server sent no key. Its host must set sv_www_authkey.");
        }
        // Read first, or the last keys could arrive between the two reads.
        boolean complete = notes.get(game, COMPLETE).isPresent();
        ServerKey key = find(game, authKey)
                .orElseThrow(() -> complete
                        ? Refusal.forbidden("The server's key is unknown or revoked. Its host must get a new one.")
                        : Refusal.unavailable("Rejoin is reading its server keys again. Try again in a moment."));
        if (!countsFrom(game, key, caller)) {
            throw Refusal.forbidden("The server's key is for %s, but the server calls from %s."
                    .formatted(key.address(), IpAddresses.format(caller)));
        }
        if (!isAlive(game, key)) {
            throw Refusal.forbidden("The server's host is banned, so its key does not count.");
        }
        Instant now = clock.instant();
        if (key.lastUsedAt() == null || now.isAfter(key.lastUsedAt().plus(USE_NOTED_EVERY))) {
            Object unused = uses.publish(new Use(game.id(), key.id(), now));
        }
        return key;
    }

    /** Whether or not it counts. */
    public Optional<ServerKey> find(Game game, String authKey) {
        return keys.get(game, ServerKey.idOf(authKey));
    }

    /** False while its host is banned. It does not block. */
    public boolean isAlive(Game game, ServerKey key) {
        return sanctions.banOf(game, key.accountId()).isEmpty();
    }

    public static void requireMaster(Game game) {
        if (game.quakeworld() == null) {
            throw Refusal.conflict(
                    "Server keys are for the game of the QuakeWorld master, and '" + game.id() + "' is another.");
        }
    }

    /** Keyed by id. Only profile-service writes it. */
    public LiveTable<ServerKey> table() {
        return keys;
    }

    /** For profile-service, once the table has every stored key. */
    public void markComplete(Game game) {
        notes.put(game, COMPLETE, "yes");
    }

    /** For profile-service. Best effort. */
    public void onUse(Consumer<Use> listener) {
        uses.listen(listener);
    }

    /** For lobby-service, which knows under what IP address it lists the servers of Rejoin's own network. */
    public void announceOwnNetwork(Game game, InetAddress listedAs) {
        notes.put(game, OWN_NETWORK, IpAddresses.format(listedAs));
    }

    private boolean countsFrom(Game game, ServerKey key, InetAddress caller) {
        InetAddress own = key.socketAddress().getAddress();
        return own.equals(caller)
                || (AddressScope.isOwnNetwork(caller)
                        && notes.get(game, OWN_NETWORK)
                                .flatMap(IpAddresses::parseIp)
                                .filter(listedAs -> listedAs.equals(own) && !listedAs.isLoopbackAddress())
                                .isPresent());
    }
}
