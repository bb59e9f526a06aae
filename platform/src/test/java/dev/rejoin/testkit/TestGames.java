package dev.rejoin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameFile;
import dev.rejoin.platform.game.ShippedGames;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes games for tests. A game of its own gives a test a database and live state of its own. */
public final class TestGames {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private TestGames() {}

    public static String shippedFile(String id) {
        return new String(ShippedGames.files().get(id + ".yaml"), UTF_8);
    }

    /** THUG2's file, under a new id. */
    public static Game likeThug2() {
        return withBody(shippedFile("thug2").replaceFirst("(?m)^id: .*$", ""));
    }

    /** A game file's text without its {@code id}. */
    public static Game withBody(String yaml) {
        return GameFile.parse("test.yaml", ("id: game" + COUNT.incrementAndGet() + "\n" + yaml).getBytes(UTF_8));
    }
}
