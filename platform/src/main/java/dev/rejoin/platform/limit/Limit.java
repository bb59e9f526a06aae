package dev.rejoin.platform.limit;

/** Lengths and counts. The setting for {@code CHAT_LENGTH} is {@code rejoin.limits.chat-length}. */
public enum Limit {
    REQUEST_BYTES(65_536),
    NAME_LENGTH(31),
    PASSWORD_LENGTH(128),
    EMAIL_LENGTH(254),
    DATA_PAIRS(32),
    DATA_KEY_LENGTH(32),
    DATA_VALUE_LENGTH(255),
    PRESENCE_TEXT_LENGTH(255),
    MESSAGE_LENGTH(1024),
    INCOMING_FRIEND_REQUESTS(200),
    BLOCKS(500),
    WAITING_PASSWORDS(200),
    SESSIONS_PER_PROFILE(64),
    POLLS_PER_SESSION(8),
    CONNECTIONS_PER_ADDRESS(500),
    CONNECTIONS_PER_PORT(30_000),
    CHAT_LENGTH(512),
    SERVER_NAME_LENGTH(128),
    MAP_LENGTH(64),
    MODE_LENGTH(64),
    SERVER_PLAYERS(256),
    RULES(128),
    RULE_KEY_LENGTH(64),
    RULE_VALUE_LENGTH(1024),
    RULES_TOTAL_LENGTH(8192),
    FRAGS_PER_HEARTBEAT(1000),
    SERVERS_PER_SESSION(100),
    SERVERS_PER_ADDRESS(500),
    SERVERS_PER_GAME(20_000),
    FILTER_LENGTH(511),
    REASON_LENGTH(255),
    CANDIDATES(16),
    RELAYS_PER_ACCOUNT(32),
    RELAYS_PER_ADDRESS(200),
    RELAY_DATAGRAM_BYTES(1500),
    RELAY_BYTES_PER_SECOND(262_144),
    RELAY_IDLE_SECONDS(60),
    MATCH_PLAYERS(64);

    private final int byDefault;

    Limit(int byDefault) {
        this.byDefault = byDefault;
    }

    public int byDefault() {
        return byDefault;
    }
}
