package dev.rejoin.contracts.game;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Something by which a game is looked up, in any letter case. */
record GameKey(Kind kind, String value) {
    static final GameKey QUAKEWORLD = new GameKey(Kind.QUAKEWORLD, "");
    static final GameKey CHAT_WITHOUT_CRYPT = new GameKey(Kind.CHAT_WITHOUT_CRYPT, "");

    enum Kind {
        HOSTNAME("the hostname "),
        GAMENAME("the gamename "),
        PRODUCT_ID("the product id "),
        WEB_FOLDER("the web folder "),
        QUAKEWORLD("the QuakeWorld master port"),
        GAME_ID(""),
        OLD_HOSTNAME(""),
        CHAT_WITHOUT_CRYPT("");

        /** As a message would put it. Empty for what many games may share. */
        private final String claim;

        Kind(String claim) {
            this.claim = claim;
        }
    }

    GameKey {
        value = value.toLowerCase(Locale.ROOT);
    }

    static List<GameKey> of(Game game) {
        List<GameKey> keys = new ArrayList<>();
        keys.add(new GameKey(Kind.HOSTNAME, game.localHostname()));
        game.hostnames().forEach(hostname -> keys.add(new GameKey(Kind.HOSTNAME, hostname)));
        for (GameSpyRules.Title title : game.gamespy().titles()) {
            keys.add(new GameKey(Kind.GAMENAME, title.gamename()));
            if (title.productId() != null) {
                keys.add(new GameKey(Kind.PRODUCT_ID, String.valueOf(title.productId())));
            }
            if (title.webFolder() != null) {
                keys.add(new GameKey(Kind.WEB_FOLDER, title.webFolder()));
            }
            if (title.gameId() != null) {
                keys.add(new GameKey(Kind.GAME_ID, String.valueOf(title.gameId())));
            }
        }
        game.gamespy().hostnames().forEach(hostname -> keys.add(new GameKey(Kind.OLD_HOSTNAME, hostname)));
        if (game.quakeworld() != null) {
            keys.add(QUAKEWORLD);
        }
        if (game.gamespy().chat().withoutCrypt()) {
            keys.add(CHAT_WITHOUT_CRYPT);
        }
        return keys.stream().distinct().toList();
    }

    /** The keys that lead to this game, so that no other may have them. */
    static List<GameKey> claimsOf(Game game) {
        return of(game).stream().filter(key -> !key.kind.claim.isEmpty()).toList();
    }

    String takenBy(Game other) {
        return "%s%s is taken by the game '%s'.".formatted(kind.claim, value, other.id());
    }
}
