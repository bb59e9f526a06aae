package dev.rejoin.platform.game;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The DNS names that a game's unmodified titles look up. */
public final class GameSpyHostnames {
    private static final List<String> SHARED = List.of("gpcm", "gpsp", "peerchat", "master", "motd", "key");
    /** Titles from before 2003 or 2005 ask for these without their gamename in front. */
    private static final List<String> EITHER = List.of("natneg1", "natneg2", "natneg3", "gamestats");

    private static final int LIST_SERVERS = 20;

    private GameSpyHostnames() {}

    public static List<String> of(Game game) {
        List<String> names = new ArrayList<>();
        for (GameSpyRules.Title title : game.gamespy().titles()) {
            Stream.concat(Stream.of("available", "master", "ms" + listServerOf(title.gamename())), EITHER.stream())
                    .forEach(service -> names.add(title.gamename() + "." + service));
        }
        if (names.isEmpty()) {
            return names;
        }
        names.addAll(EITHER);
        names.addAll(SHARED);
        return Stream.concat(names.stream().map(name -> name + ".gamespy.com"), game.gamespy().hostnames().stream())
                .distinct()
                .toList();
    }

    private static int listServerOf(String gamename) {
        return Integer.remainderUnsigned(gamename.chars().reduce(0, (hash, c) -> hash * 0x9CCF9319 + c), LIST_SERVERS);
    }
}
