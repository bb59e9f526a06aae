package dev.rejoin.wire.gamespy.stats;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a game sends to the stats server. A {@code lid} is the game's own number for a request, which the reply repeats. */
public sealed interface ToStats {
    /** The plain message. */
    String text();

    default byte[] encode() {
        return StatsFrames.seal(text());
    }

    /** @param answer see {@link StatsProofs#ofTitle} */
    record Hello(String gamename, String answer) implements ToStats {
        @Override
        public String text() {
            return BackslashPairs.of("auth", "")
                    .with("gamename", gamename)
                    .with("response", answer)
                    .with("port", 0)
                    .with("id", 1)
                    .text();
        }
    }

    /** @param profile 0 if the player is named by a partner's token */
    record Authenticate(int lid, int profile, String answer) implements ToStats {
        @Override
        public String text() {
            return BackslashPairs.of("authp", "")
                    .with("pid", profile)
                    .with("resp", answer)
                    .with("lid", lid)
                    .text();
        }
    }

    /**
     * Names a player who has no account.
     *
     * @param hash the key's MD5
     */
    record CdKey(String nick, String hash) {
        private static CdKey in(BackslashPairs pairs) {
            return new CdKey(pairs.get("nick").orElse(""), pairs.get("keyhash").orElse(""));
        }

        private BackslashPairs pairs() {
            return BackslashPairs.of("nick", nick).with("keyhash", hash);
        }
    }

    /** The game's answer to the challenge is left out, as only whoever has the key itself could check it. */
    record AuthenticateByKey(int lid, CdKey key) implements ToStats {
        @Override
        public String text() {
            return BackslashPairs.of("authp", "")
                    .with(key.pairs())
                    .with("lid", lid)
                    .text();
        }
    }

    /** Asks for the id of a CD key's player. */
    record FindProfile(int lid, CdKey key) implements ToStats {
        /** Finds nobody. As replies come in order, it shows that all before it has been dealt with. */
        public FindProfile(int lid) {
            this(lid, new CdKey("", ""));
        }

        @Override
        public String text() {
            return BackslashPairs.of("getpid", "")
                    .with(key.pairs())
                    .with("lid", lid)
                    .text();
        }
    }

    record NewGame(int connection, int match) implements ToStats {
        @Override
        public String text() {
            return BackslashPairs.of("newgame", "")
                    .with("connid", connection)
                    .with("sesskey", match)
                    .text();
        }
    }

    /** @param connection the one on which the match began; old clients do not say */
    record Snapshot(@Nullable Integer connection, int match, boolean done, BackslashPairs pairs) implements ToStats {
        @Override
        public String text() {
            BackslashPairs head = BackslashPairs.of("updgame", "").with("sesskey", match);
            return (connection == null ? head : head.with("connid", connection))
                    .with("done", done ? 1 : 0)
                    .with("gamedata", pairs.text().replace('\\', '\1'))
                    .text();
        }
    }

    /**
     * @param keys empty for all the data
     * @param since 0, or the time of the copy that the game has
     */
    record Read(int lid, int profile, int type, int index, List<String> keys, int since) implements ToStats {
        @Override
        public String text() {
            BackslashPairs pairs = slot("getpd", profile, type, index)
                    .with("keys", keys.stream().map(key -> '\1' + key).collect(Collectors.joining()))
                    .with("lid", lid);
            return (since == 0 ? pairs : pairs.with("mod", since)).text();
        }
    }

    /** @param data null if it has not the length that was announced */
    record Write(
            int lid,
            int profile,
            int type,
            int index,
            boolean merge,
            @Nullable String data) implements ToStats {
        @Override
        public String text() {
            BackslashPairs head = slot("setpd", profile, type, index)
                    .with("kv", merge ? 1 : 0)
                    .with("lid", lid);
            return data == null ? head.text() : StatsFrames.withData(head, data);
        }
    }

    /** Such as a keepalive. It has no reply. */
    record Other(String text) implements ToStats {
        public String command() {
            return BackslashPairs.parse(text).command();
        }
    }

    /** Never fails, since a game waits for the reply even to a request that makes no sense. */
    static ToStats decode(String message) {
        BackslashPairs pairs = StatsFrames.headOf(message);
        int lid = pairs.integer("lid").orElse(0);
        int profile = pairs.integer("pid").orElse(0);
        int type = pairs.integer("ptype").orElse(-1);
        int index = pairs.integer("dindex").orElse(-1);
        int match = pairs.integer("sesskey").orElse(0);
        return switch (pairs.command()) {
            case "auth" ->
                new Hello(
                        pairs.get("gamename").orElse(""), pairs.get("response").orElse(""));
            case "authp" ->
                pairs.get("keyhash").isPresent()
                        ? new AuthenticateByKey(lid, CdKey.in(pairs))
                        : new Authenticate(lid, profile, pairs.get("resp").orElse(""));
            case "getpid" -> new FindProfile(lid, CdKey.in(pairs));
            case "newgame" -> new NewGame(pairs.integer("connid").orElse(0), match);
            case "updgame" ->
                new Snapshot(
                        pairs.integer("connid").orElse(null),
                        match,
                        pairs.integer("done").orElse(0) != 0,
                        unescape(pairs.get("gamedata").orElse("")));
            case "getpd" ->
                new Read(
                        lid,
                        profile,
                        type,
                        index,
                        Stream.of(pairs.get("keys").orElse("").split("\1", -1))
                                .filter(key -> !key.isEmpty())
                                .toList(),
                        pairs.integer("mod").orElse(0));
            case "setpd" ->
                new Write(
                        lid,
                        profile,
                        type,
                        index,
                        pairs.integer("kv").orElse(0) != 0,
                        StatsFrames.dataOf(message).orElse(null));
            default -> new Other(message);
        };
    }

    private static BackslashPairs unescape(String snapshot) {
        return BackslashPairs.parse((snapshot.startsWith("\1") ? "" : "\\") + snapshot.replace('\1', '\\'));
    }

    private static BackslashPairs slot(String command, int profile, int type, int index) {
        return BackslashPairs.of(command, "")
                .with("pid", profile)
                .with("ptype", type)
                .with("dindex", index);
    }
}
