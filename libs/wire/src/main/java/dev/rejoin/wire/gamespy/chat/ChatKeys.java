package dev.rejoin.wire.gamespy.chat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which of a title's keys a client has, from the first bytes that it enciphers: they spell the start of a command. */
public final class ChatKeys {
    /** No first line is shorter. */
    public static final int OPENING_BYTES = 5;

    private ChatKeys() {}

    /** Empty if the client has none of them. */
    public static Optional<String> find(List<String> secrets, String clientWord, byte[] opening) {
        return Stream.of("[A-Z\r\n ]*", "[A-Za-z\r\n ]*")
                .flatMap(command -> secrets.stream()
                        .filter(secret -> decipher(new ChatCipher(clientWord, secret), opening)
                                .matches(command)))
                .findFirst();
    }

    private static String decipher(ChatCipher cipher, byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte enciphered : bytes) {
            text.append((char) (cipher.apply(enciphered) & 0xff));
        }
        return text.toString();
    }
}
