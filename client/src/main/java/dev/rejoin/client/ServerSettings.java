package dev.rejoin.client;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the request for {@link Servers#host} or {@link HostedServer#update}. In an update, null clears a setting. */
public final class ServerSettings {

    static final String ROSTER = "players";

    final RequestBody requestBody = new RequestBody();

    /** Starts with nothing set, for an update. */
    public ServerSettings() {}

    /** Starts with what a new server needs. */
    public ServerSettings(String name, int port, int maxPlayers) {
        name(name).port(port).maxPlayers(maxPlayers);
    }

    public ServerSettings name(String name) {
        return with("name", name);
    }

    public ServerSettings port(int port) {
        return with("port", port);
    }

    public ServerSettings maxPlayers(int maxPlayers) {
        return with("maxPlayers", maxPlayers);
    }

    public ServerSettings room(@Nullable String room) {
        return with("room", room);
    }

    public ServerSettings map(@Nullable String map) {
        return with("map", map);
    }

    public ServerSettings mode(@Nullable String mode) {
        return with("mode", mode);
    }

    public ServerSettings minRank(@Nullable Integer rank) {
        return with("minRank", rank);
    }

    public ServerSettings maxRank(@Nullable Integer rank) {
        return with("maxRank", rank);
    }

    /** A dedicated server's address is public. Any other's goes only to the players whom it admits. */
    public ServerSettings dedicated(boolean dedicated) {
        return with("dedicated", dedicated);
    }

    /** Sets one of the free pairs that lists show, filter and sort by; null removes it. */
    public ServerSettings rule(String key, @Nullable String value) {
        requestBody.putPair("rules", key, value);
        return this;
    }

    /** Replaces the whole roster. */
    public ServerSettings players(List<Server.Seat> players) {
        return with(ROSTER, players.stream().map(ServerSettings::seat).toList());
    }

    boolean hasRoster() {
        return requestBody.toMap().containsKey(ROSTER);
    }

    // Spelled out, because requests are read strictly and Seat may gain components that only responses have.
    private static Map<String, Object> seat(Server.Seat seat) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("name", seat.name());
        Optional.ofNullable(seat.id()).ifPresent(id -> line.put("id", id));
        Optional.ofNullable(seat.score()).ifPresent(score -> line.put("score", score));
        if (seat.spectator()) {
            line.put("spectator", true);
        }
        return line;
    }

    private ServerSettings with(String name, @Nullable Object value) {
        requestBody.put(name, value);
        return this;
    }
}
