package dev.rejoin.gateway.connection;

/** The bytes that one connection holds against the share of its address. Holding more is refused once that is used up. */
final class HeldBytes {
    private final ConnectionQuotas quotas;
    private final ConnectionQuotas.Share share;
    private long requestBytes;
    private long answerBytes;

    HeldBytes(ConnectionQuotas quotas, ConnectionQuotas.Share share) {
        this.quotas = quotas;
        this.share = share;
    }

    boolean isCapped() {
        return share.isCapped();
    }

    void holdRequest(int bytes) {
        quotas.hold(share, bytes);
        requestBytes += bytes;
    }

    void holdAnswer(int bytes) {
        quotas.hold(share, bytes);
        answerBytes += bytes;
    }

    void releaseRequests() {
        if (requestBytes > 0) {
            quotas.release(share, requestBytes);
            requestBytes = 0;
        }
    }

    void releaseAnswer() {
        if (answerBytes > 0) {
            quotas.release(share, answerBytes);
            answerBytes = 0;
        }
    }
}
