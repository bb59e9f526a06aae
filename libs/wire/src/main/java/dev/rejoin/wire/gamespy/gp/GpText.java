package dev.rejoin.wire.gamespy.gp;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.util.Set;

/**
 * Makes text safe for a client, which finds a key by searching a whole message for {@code \key\}, and reads values into
 * buffers of a fixed size.
 */
public final class GpText {
    public static final int STATUS_LENGTH = 255;
    public static final int MESSAGE_LENGTH = 4095;

    /** Every key that a client may look for, whether or not a message has it. */
    static final Set<String> KEYS = Set.of(
            ("id final fatal error err errmsg pid ka lc challenge sesskey proof userid profileid uniquenick lt nur"
                            + " bm f date msg bsi bdy blk list pi nick email sig firstname lastname icquin homepage zipcode countrycode lon lat loc birthday sex"
                            + " pmask aim pic occ ind inc mar chc i1 o1 conn npr dpr rn rc vr nr ndone cur bsr bsrdone more namespaceid others o first last odone"
                            + " otherslist oldone us usdone psr psrdone status statuscode")
                    .split(" ", -1));

    private static final Set<String> FIELDS = Set.of("s", "ss", "ls", "ip", "p", "qm", "l", "signed");

    private GpText() {}

    /** A server's message. A value that could be taken for a key gets a space after it. */
    public static byte[] message(BackslashPairs pairs) {
        return new BackslashPairs(pairs.list().stream()
                        .map(pair -> KEYS.contains(pair.value())
                                ? new BackslashPairs.Pair(pair.key(), pair.value() + " ")
                                : pair)
                        .toList())
                .message();
    }

    /** Cut to a length, with a question mark for each character that Latin-1 lacks. */
    public static String fit(String text, int length) {
        StringBuilder fitted = new StringBuilder();
        text.codePoints().limit(length).forEach(c -> fitted.append(c > 0xff ? '?' : (char) c));
        return fitted.toString();
    }

    /** A value inside a status or an invitation, whose fields are found in the same way between bars. */
    static String field(String text) {
        String plain = fit(text, STATUS_LENGTH).replace('|', '/');
        return FIELDS.contains(plain) ? plain + " " : plain;
    }
}
