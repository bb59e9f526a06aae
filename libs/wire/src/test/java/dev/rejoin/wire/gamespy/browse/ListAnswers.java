package dev.rejoin.wire.gamespy.browse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.ByteWriter;

/** Lets a fuzzer work on the plain text of a master's answer. The cipher feeds back, so one changed byte of its output spoils all that follows. */
public final class ListAnswers {
    private ListAnswers() {}

    public static byte[] enciphered(FromBrowser.Query query, String titleKey, byte[] plain) {
        return new ByteWriter()
                .u8(BrowseFrames.PREAMBLE_MASK)
                .u8(BrowseFrames.CHALLENGE_MASK)
                .bytes(new ListCipher(titleKey, query.challenge(), "").encrypt(plain))
                .toBytes();
    }

    public static byte[] deciphered(FromBrowser.Query query, String titleKey, String challenge, byte[] answer) {
        String text = new String(answer, ISO_8859_1);
        ListCipher cipher = new ListCipher(titleKey, query.challenge(), challenge);
        ByteWriter plain = new ByteWriter();
        text.substring(text.indexOf(challenge) + challenge.length()).chars().forEach(c -> plain.u8(cipher.decrypt(c)));
        return plain.toBytes();
    }
}
