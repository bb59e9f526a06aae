package dev.rejoin.platform.limit;

/**
 * How often something may happen, per process. The setting for {@code CHAT_PER_ACCOUNT} is
 * {@code rejoin.limits.chat-per-account}. The defaults leave room for 100 players behind one address.
 */
public enum Rate {
    OPEN_REQUESTS_PER_ADDRESS("5000/10s"),
    REQUESTS_PER_SESSION("1000/10s"),
    SIGN_UPS_PER_ADDRESS("300/1h"),
    LOGINS_PER_ADDRESS("600/1m"),
    WRONG_PASSWORDS_PER_ACCOUNT("10/10m"),
    WRONG_PASSWORDS_PER_ADDRESS("500/10m"),
    PROFILE_CHANGES_PER_ACCOUNT("120/1m"),
    PRESENCE_CHANGES_PER_SESSION("120/1m"),
    FRIEND_CHANGES_PER_ACCOUNT("300/5m"),
    MESSAGES_PER_ACCOUNT("60/1m"),
    ROOM_CHANGES_PER_ACCOUNT("60/1m"),
    CHAT_PER_ACCOUNT("30/10s"),
    SERVER_CHANGES_PER_SESSION("600/1m"),
    JOINS_PER_ACCOUNT("60/1m"),
    GOTOS_PER_ACCOUNT("60/1m"),
    CANDIDATE_SWAPS_PER_SESSION("300/1m"),
    RELAY_REQUESTS_PER_SESSION("300/1m"),
    STUN_PER_ADDRESS("2000/10s"),
    QUAKEWORLD_REPORTS_PER_ADDRESS("2000/10s"),
    REPLY_BYTES_PER_ADDRESS("300000/1m"),
    REPLY_BYTES_PER_NETWORK("1200000/1m"),
    REPLY_BYTES_PER_PORT("20000000/10s"),
    GAMESPY_HEARTBEATS_PER_HOST("60/1m"),
    GAMESPY_LISTS_PER_ADDRESS("600/1m"),
    GAMESPY_DETAILS_PER_ADDRESS("10000/1m"),
    GAMESPY_MESSAGES_PER_ADDRESS("300/1m"),
    MATCHES_PER_ACCOUNT("600/1h");

    private final String byDefault;

    Rate(String byDefault) {
        this.byDefault = byDefault;
    }

    public String byDefault() {
        return byDefault;
    }
}
