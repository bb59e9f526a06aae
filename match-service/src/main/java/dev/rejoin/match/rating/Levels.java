package dev.rejoin.match.rating;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Level;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways to write a level: a script's name in any case, or its checksum in hex, signed or unsigned. */
public final class Levels {
    private static final int MAX_LENGTH = 64;
    private static final Pattern HEX = Pattern.compile("0[xX][0-9a-fA-F]{1,8}");
    private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+");

    private Levels() {}

    /** The checksum, whether or not the game has such a level. */
    public static int checksumOf(@Nullable String given) {
        String level = Input.line("level", given, MAX_LENGTH);
        if (HEX.matcher(level).matches()) {
            return Integer.parseUnsignedInt(level.substring(2), 16);
        }
        if (level.startsWith("0x") || level.startsWith("0X")) {
            throw Refusal.invalid("'level' must have 1 to 8 hex digits after 0x, not " + Input.quote(level) + ".");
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
