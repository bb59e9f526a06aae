package dev.rejoin.gateway.connection;

/** Bytes that a connection holds against the share of its address. Holding more is refused once that is used up. */
final class HeldBytes {
    private final ConnectionQuotas quotas;
    private final ConnectionQuotas.Share share;
    private long held;

    HeldBytes(ConnectionQuotas quotas, ConnectionQuotas.Share share) {
        this.quotas = quotas;
        this.share = share;
    }

    void hold(int bytes) {
        quotas.hold(share, bytes);
        held += bytes;
    }

    void release() {
        if (held > 0) {
            quotas.release(share, held);
            held = 0;
        }
    }
}
