package dev.rejoin.gateway.http;

/** The bytes that one connection holds against the share of its address. Holding more is refused once that is used up. */
final class Holdings {
    private final Admissions admissions;
    private final Admissions.Share share;
    private long requestBytes;
    private long answerBytes;

    Holdings(Admissions admissions, Admissions.Share share) {
        this.admissions = admissions;
        this.share = share;
    }

    boolean isCapped() {
        return share.isCapped();
    }

    void holdRequest(int bytes) {
        admissions.hold(share, bytes);
        requestBytes += bytes;
    }

    void holdAnswer(int bytes) {
        admissions.hold(share, bytes);
        answerBytes += bytes;
    }

    void releaseRequests() {
        if (requestBytes > 0) {
            admissions.release(share, requestBytes);
            requestBytes = 0;
        }
    }

    void releaseAnswer() {
        if (answerBytes > 0) {
            admissions.release(share, answerBytes);
            answerBytes = 0;
        }
    }
}
