package dev.rejoin.client;

/** Builds the request for {@link Joins#request}. */
public final class JoinRequest {

    final String server;
    final RequestBody requestBody = new RequestBody();

    public JoinRequest(String serverId) {
        server = serverId;
    }

    /** The port that you will play on. */
    public JoinRequest port(int port) {
        requestBody.put("port", port);
        return this;
    }

    /** An observer needs no free seat. */
    public JoinRequest observer(boolean observer) {
        requestBody.put("observer", observer);
        return this;
    }

    /** Adds a pair for the host, such as a game password. */
    public JoinRequest data(String key, String value) {
        requestBody.putPair("data", key, value);
        return this;
    }

    JoinRequest withDefaultPort(int port) {
        JoinRequest copy = new JoinRequest(server).port(port);
        copy.requestBody.apply(requestBody);
        return copy;
    }
}
