package dev.rejoin.lobby.room;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The ranks that a room or a server admits. A null bound admits everyone. */
public record RankRange(@Nullable Integer min, @Nullable Integer max) {
    /** @param place begins the refusal's sentence */
    public void require(Game game, String place, IntSupplier rankOfPlayer) {
        if (min == null && max == null) {
            return;
        }
        int rank = rankOfPlayer.getAsInt();
        if (min != null && rank < min) {
            throw refusal(game, place, min + " or higher" + name(game, "from ", min), rank);
        }
        if (max != null && rank > max) {
            throw refusal(game, place, max + " or lower" + name(game, "up to ", max), rank);
        }
    }

    /** A rank has no name if the game's file has since lost it. */
    private static String name(Game game, String lead, int rank) {
        List<String> names = game.rating().ranks();
        return rank < names.size() ? " (" + lead + names.get(rank) + ")" : "";
    }

    private static Refusal refusal(Game game, String place, String admitted, int rank) {
        return new Refusal(
                ErrorCode.RANK_NOT_ALLOWED,
                "%s admits rank %s, and yours is %d%s.".formatted(place, admitted, rank, name(game, "", rank)));
    }
}
