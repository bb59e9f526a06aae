package dev.rejoin.wire.gamespy.stats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A host's question whether a player's CD key is good.
 *
 * @param response starts with the key's MD5
 * @param number the host's own for this request
 */
public record KeyRequest(int gameId, String response, int number) {
    private static final String KEY = "gamespy";
    private static final int HASH_LENGTH = 32;
    private static final Pattern RESPONSE = Pattern.compile("[0-9a-fA-F]{32}.*", Pattern.DOTALL);

    /** Empty for all else, such as keepalives and notices that a player has left. */
    public static Optional<KeyRequest> decode(byte[] datagram) {
        BackslashPairs pairs = open(datagram);
        if (!pairs.command().equals("auth")) {
            return Optional.empty();
        }
        return pairs.get("resp")
                .filter(RESPONSE.asMatchPredicate())
                .flatMap(response -> pairs.integer("skey")
                        .map(number -> new KeyRequest(pairs.integer("pid").orElse(0), response, number)));
    }

    /** The pairs of a datagram in either direction, which end at a NUL if there is one. */
    public static BackslashPairs open(byte[] datagram) {
        return BackslashPairs.parse(
                StatsFrames.xor(new String(datagram, ISO_8859_1), KEY).split("\0", 2)[0]);
    }

    public byte[] encode() {
        return seal(BackslashPairs.of("auth", "")
                .with("pid", gameId)
                .with("resp", response)
                .with("skey", number));
    }

    /** It is shorter than the request, so a forged sender gains nothing. */
    public byte[] approval() {
        return seal(BackslashPairs.of("uok", "")
                .with("cd", response.substring(0, HASH_LENGTH))
                .with("skey", number));
    }

    private static byte[] seal(BackslashPairs pairs) {
        return StatsFrames.xor(pairs.text(), KEY).getBytes(ISO_8859_1);
    }
}
