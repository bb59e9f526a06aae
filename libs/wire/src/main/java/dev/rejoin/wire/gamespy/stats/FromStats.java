package dev.rejoin.wire.gamespy.stats;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the stats server sends. Times are seconds from 1970. */
public sealed interface FromStats {
    /** The plain message. */
    String text();

    default byte[] encode() {
        return StatsFrames.seal(text());
    }

    /** Games need it to take 38 to 63 bytes, so the challenge has at least 10 letters. */
    record Challenge(String challenge) implements FromStats {
        @Override
        public String text() {
            return BackslashPairs.of("lc", "1")
                    .with("challenge", challenge)
                    .with("id", 1)
                    .text();
        }
    }

    /** @param connection gives the {@link StatsProofs#playerChallenge} */
    record Welcome(int connection) implements FromStats {
        @Override
        public String text() {
            return BackslashPairs.of("lc", "2")
                    .with("sesskey", connection)
                    .with("proof", 0)
                    .with("id", 1)
                    .text();
        }
    }

    /** In place of a {@link Welcome}. */
    record Rejected(String reason) implements FromStats {
        @Override
        public String text() {
            return BackslashPairs.of("error", "").with("errmsg", brief(reason)).text();
        }
    }

    /** @param profile negative for a refusal, which has a reason */
    record Authenticated(int lid, int profile, String reason) implements FromStats {
        @Override
        public String text() {
            BackslashPairs pairs = BackslashPairs.of("pauthr", profile).with("lid", lid);
            return (reason.isEmpty() ? pairs : pairs.with("errmsg", brief(reason))).text();
        }
    }

    /** @param profile negative if there is none */
    record ProfileFound(int lid, int profile) implements FromStats {
        @Override
        public String text() {
            return BackslashPairs.of("getpidr", profile).with("lid", lid).text();
        }
    }

    record Data(int outcome, int lid, int profile, long modified, String data) implements FromStats {
        public static final int REFUSED = 0;
        public static final int FOUND = 1;
        public static final int UNCHANGED = 2;

        /** False only for data that was built to encipher into a trailer wherever it starts. */
        public static boolean canCarry(String data) {
            return new Data(FOUND, 0, 0, 0, data).whole().isPresent();
        }

        /** Data that would end the message early, and so forge the next, is moved along by padding, or else refused. */
        @Override
        public String text() {
            return whole().orElseGet(() -> StatsFrames.withData(head("getpdr", REFUSED, lid, profile, 0), ""));
        }

        private Optional<String> whole() {
            BackslashPairs head = head("getpdr", outcome, lid, profile, modified);
            return IntStream.rangeClosed(0, StatsFrames.PERIOD)
                    .mapToObj(padding ->
                            StatsFrames.withData(padding == 0 ? head : head.with("pad", "0".repeat(padding)), data))
                    .filter(StatsFrames::arrivesWhole)
                    .findFirst();
        }
    }

    record Written(boolean stored, int lid, int profile, long modified) implements FromStats {
        @Override
        public String text() {
            return head("setpdr", stored ? 1 : 0, lid, profile, modified).text();
        }
    }

    static Optional<FromStats> decode(String message) {
        BackslashPairs pairs = StatsFrames.headOf(message);
        int value = pairs.integer(pairs.command()).orElse(0);
        int lid = pairs.integer("lid").orElse(0);
        int profile = pairs.integer("pid").orElse(0);
        int modified = pairs.integer("mod").orElse(0);
        String reason = pairs.get("errmsg").orElse("");
        return switch (pairs.command()) {
            case "lc" ->
                value == 1
                        ? pairs.get("challenge").map(Challenge::new)
                        : pairs.integer("sesskey").map(Welcome::new);
            case "error" -> Optional.of(new Rejected(reason));
            case "pauthr" -> Optional.of(new Authenticated(lid, value, reason));
            case "getpidr" -> Optional.of(new ProfileFound(lid, value));
            case "getpdr" -> StatsFrames.dataOf(message).map(data -> new Data(value, lid, profile, modified, data));
            case "setpdr" -> Optional.of(new Written(value > 0, lid, profile, modified));
            default -> Optional.empty();
        };
    }

    private static BackslashPairs head(String command, int outcome, int lid, int profile, long modified) {
        return BackslashPairs.of(command, outcome)
                .with("lid", lid)
                .with("pid", profile)
                .with("mod", modified);
    }

    /** Games read the handshake's end into 128 bytes. */
    private static String brief(String reason) {
        return reason.substring(0, Math.min(reason.length(), 100)).replaceAll("[^ -~]", "?");
    }
}
