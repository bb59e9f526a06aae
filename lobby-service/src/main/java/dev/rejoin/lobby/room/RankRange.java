package dev.rejoin.lobby.room;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The ranks that a room or a server admits. A null bound admits everyone. */
public record RankRange(@Nullable Integer min, @Nullable Integer max) {
    /** @param place begins the refusal's sentence */
    public void require(String place, IntSupplier rankOfPlayer) {
        if (min == null && max == null) {
            return;
        }
        int rank = rankOfPlayer.getAsInt();
        if (min != null && rank < min) {
            throw refusal(place, min + " or higher", rank);
        }
        if (max != null && rank > max) {
            throw refusal(place, max + " or lower", rank);
        }
    }

    private static Refusal refusal(String place, String admitted, int rank) {
        return new Refusal(
                Code.RANK_NOT_ALLOWED, "%s admits rank %s, and yours is %d.".formatted(place, admitted, rank));
    }
}
