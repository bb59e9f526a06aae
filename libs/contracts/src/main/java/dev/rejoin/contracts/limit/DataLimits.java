package dev.rejoin.contracts.limit;

import dev.rejoin.contracts.api.InputChecks;
import java.util.function.ToIntFunction;

/** Which settings bound a profile's and a join's {@code data}. */
public final class DataLimits {
    private DataLimits() {}

    public static InputChecks.PairLimits from(ToIntFunction<Limit> sizes) {
        return new InputChecks.PairLimits(
                sizes.applyAsInt(Limit.DATA_PAIRS),
                sizes.applyAsInt(Limit.DATA_KEY_LENGTH),
                sizes.applyAsInt(Limit.DATA_VALUE_LENGTH));
    }
}
