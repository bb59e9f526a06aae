package dev.rejoin.wire.gamespy.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.wire.gamespy.SafeQuotes;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One side of a connection: lines to bytes and back, in clear until the handshake. One thread may read while another writes. */
public final class ChatStream {
    private final int maxLineBytes;
    private final StringBuilder partial = new StringBuilder();
    private volatile @Nullable ChatCipher incoming;
    private volatile @Nullable ChatCipher outgoing;

    /** @param maxLineBytes of a line that is read, without its line feed */
    public ChatStream(int maxLineBytes) {
        this.maxLineBytes = maxLineBytes;
    }

    /** The client's first line. */
    public static IrcLine request(String gamename) {
        return IrcLine.of("CRYPT", "des", "1", gamename);
    }

    /**
     * The server's half of the handshake. Send the result in one write, and then nothing until the client speaks. It ends
     * in a line feed alone, as a client that gets a carriage return apart from it deciphers one byte too many.
     */
    public byte[] accept(String secret, String clientWord, String serverWord) {
        incoming = new ChatCipher(clientWord, secret);
        outgoing = new ChatCipher(serverWord, secret);
        return (IrcLine.reply(705, "*", clientWord, serverWord).written() + "\n").getBytes(ISO_8859_1);
    }

    /** The client's half, given the server's answer to {@link #request}. */
    public void accepted(String secret, IrcLine answer) {
        if (!answer.command().equals("705") || answer.size() != 3) {
            throw new IllegalArgumentException(
                    "The server did not start the cipher: " + SafeQuotes.of(answer.written()));
        }
        outgoing = new ChatCipher(answer.parameter(1), secret);
        incoming = new ChatCipher(answer.parameter(2), secret);
    }

    /** Takes one byte, and gives the line that it ends, if any. Throws an {@link IllegalArgumentException} once a line is too long. */
    public @Nullable IrcLine read(byte received) {
        ChatCipher cipher = incoming;
        char c = (char) ((cipher == null ? received : cipher.apply(received)) & 0xff);
        if (c != '\n') {
            if (partial.length() == maxLineBytes) {
                throw new IllegalArgumentException("A line has more than " + maxLineBytes + " bytes.");
            }
            partial.append(c);
            return null;
        }
        int end = partial.length();
        while (end > 0 && partial.charAt(end - 1) == '\r') {
            end--;
        }
        IrcLine line = IrcLine.parse(partial.substring(0, end));
        partial.setLength(0);
        return line;
    }

    /** The results must be sent in the order in which they were made. */
    public byte[] write(List<IrcLine> lines) {
        return write(lines.stream().map(line -> line.written() + "\r\n").collect(Collectors.joining()));
    }

    /** The same for text that has its own line ends. */
    public byte[] write(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        ChatCipher cipher = outgoing;
        for (int i = 0; cipher != null && i < bytes.length; i++) {
            bytes[i] = cipher.apply(bytes[i]);
        }
        return bytes;
    }
}
