package dev.rejoin.wire.gamespy.gp;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.time.Instant;
import java.util.Optional;

/** What the server delivers from another player. */
public record BuddyMessage(int type, int from, String text) {
    public static final int TEXT = 1;
    public static final int REQUEST = 2;
    public static final int ACCEPTED = 4;
    public static final int GAME_DATA = 5;
    public static final int REVOKED = 6;
    public static final int STATUS = 100;
    public static final int INVITATION = 101;

    /** A client ends the connection over a request or a profile without 32 characters here. Ours prove nothing. */
    public static final String SIGNATURE = "0".repeat(32);

    public static BuddyMessage request(int from, String reason) {
        return new BuddyMessage(REQUEST, from, GpText.field(reason) + "|signed|" + SIGNATURE);
    }

    public static BuddyMessage status(int from, BuddyStatus status) {
        return new BuddyMessage(STATUS, from, status.encode());
    }

    public static BuddyMessage invitation(int from, int productId, String location) {
        return new BuddyMessage(INVITATION, from, "|p|" + productId + "|l|" + GpText.field(location));
    }

    public static Optional<BuddyMessage> of(BackslashPairs message) {
        return message.integer("bm")
                .flatMap(type -> message.integer("f")
                        .map(from ->
                                new BuddyMessage(type, from, message.get("msg").orElse(""))));
    }

    public BackslashPairs pairs() {
        return pairs(BackslashPairs.EMPTY);
    }

    public BackslashPairs pairs(Instant sentAt) {
        return pairs(BackslashPairs.of("date", sentAt.getEpochSecond()));
    }

    private BackslashPairs pairs(BackslashPairs more) {
        return BackslashPairs.of("bm", type)
                .with("f", from)
                .with(more)
                .with("msg", GpText.fit(text, GpText.MESSAGE_LENGTH));
    }
}
