package dev.rejoin.match.rating;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Level;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways to write a level: a script's name in any case, or its checksum in hex, signed or unsigned. */
public final class LevelParser {
    private static final int MAX_LENGTH = 64;
    private static final Pattern HEX = Pattern.compile("0[xX][0-9a-fA-F]{1,8}");
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+");

    private LevelParser() {}

    /** The checksum, whether or not the game has such a level. */
    public static int checksumOf(@Nullable String given) {
        String level = InputChecks.line("level", given, MAX_LENGTH);
        if (HEX.matcher(level).matches()) {
            return Integer.parseUnsignedInt(level.substring(2), 16);
        }
        if (level.startsWith("0x") || level.startsWith("0X")) {
            throw Refusal.invalid(
                    "'level' must have 1 to 8 hex digits after 0x, not " + InputChecks.quote(level) + ".");
        }
        if (!DECIMAL.matcher(level).matches()) {
            return Level.checksumOf(level);
        }
        BigInteger number = new BigInteger(level);
        if (number.bitLength() > (number.signum() < 0 ? Integer.SIZE - 1 : Integer.SIZE)) {
            throw Refusal.invalid("'level' must fit 32 bits, signed or unsigned, and " + level + " does not.");
        }
        return number.intValue();
    }
}
