package dev.rejoin.platform.game;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code gamespy} section of a game file. */
public record GameSpyRules(List<Title> titles) {
    static final GameSpyRules NONE = new GameSpyRules(List.of());

    /**
     * One edition of the game, as GameSpy knew it.
     *
     * @param key a constant inside every copy of the game, which proves nothing about who sends it
     */
    public record Title(
            String gamename,
            String key,
            @Nullable Integer gameId,
            @Nullable Integer productId) {}

    /** Clients vary in the letter case of a gamename. */
    public Optional<Title> title(String gamename) {
        return titles.stream()
                .filter(title -> title.gamename().equalsIgnoreCase(gamename))
                .findFirst();
    }
}
