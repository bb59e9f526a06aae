package dev.rejoin.platform.net;

/** One side of a TCP protocol. Its calls come one at a time and in order, on a thread that may block. */
public interface TcpHandler<M> {
    /** For a protocol in which the server speaks first. */
    default void opened() {}

    /** An exception closes the connection. */
    void received(M message);

    /** The last call, after the messages that arrived before the end. */
    default void closed() {}
}
