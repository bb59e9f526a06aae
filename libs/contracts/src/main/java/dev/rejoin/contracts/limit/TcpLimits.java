package dev.rejoin.contracts.limit;

/** Which settings bound the old games' TCP ports. */
public final class TcpLimits {
    public static final Limit CONNECTIONS_PER_PORT = Limit.GAMESPY_CONNECTIONS_PER_PORT;
    public static final Limit CONNECTIONS_PER_ADDRESS = Limit.GAMESPY_CONNECTIONS_PER_ADDRESS;
    public static final Limit BUFFER_BYTES = Limit.GAMESPY_BUFFER_BYTES;
    public static final Rate NEW_CONNECTIONS_PER_ADDRESS = Rate.GAMESPY_NEW_CONNECTIONS_PER_ADDRESS;
    public static final Rate INPUT_BYTES_PER_ADDRESS = Rate.GAMESPY_INPUT_BYTES_PER_ADDRESS;

    private TcpLimits() {}
}
