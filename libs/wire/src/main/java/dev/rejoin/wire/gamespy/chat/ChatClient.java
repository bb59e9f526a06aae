package dev.rejoin.wire.gamespy.chat;

import dev.rejoin.wire.gamespy.SafeQuotes;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A blocking client that speaks as a game does, for one thread. The socket's timeout bounds each read. */
public final class ChatClient implements Closeable {
    private static final int MAX_LINE_BYTES = 8192;
    private static final int MAX_LINES_AWAITED = 10_000;

    private final Socket socket;
    private final InputStream in;
    private final ChatStream stream = new ChatStream(MAX_LINE_BYTES);

    /** Takes over a connected socket, and starts the cipher. */
    public ChatClient(Socket socket, String gamename, String secret) throws IOException {
        this.socket = socket;
        try {
            this.in = new BufferedInputStream(socket.getInputStream());
            send(ChatStream.request(gamename));
            stream.accepted(secret, next());
        } catch (IOException | IllegalArgumentException e) {
            socket.close();
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Gives the server's answer: 001, or a refusal such as 433. The user name may come from {@link PeerNames#user}. */
    public IrcLine register(String nick, String user) throws IOException {
        send(IrcLine.of("USRIP"));
        until("302");
        send(IrcLine.of("USER", user, "127.0.0.1", "peerchat").saying(nick), IrcLine.of("NICK", nick));
        return last(until(line -> line.command().matches("001|4..|ERROR")));
    }

    /** Gives the nicks in the channel, an operator's after {@code @}. A refusal is thrown. */
    public List<String> join(String channel) throws IOException {
        send(IrcLine.of("JOIN", channel));
        List<IrcLine> lines = until(line -> line.command().matches("366|4.."));
        if (!last(lines).command().equals("366")) {
            throw new IOException(SafeQuotes.of(last(lines).written()));
        }
        return lines.stream()
                .filter(line -> line.command().equals("353"))
                .flatMap(line -> Arrays.stream(line.parameter(3).split(" ", -1)))
                .toList();
    }

    public void send(IrcLine... lines) throws IOException {
        socket.getOutputStream().write(stream.write(List.of(lines)));
    }

    /** The next line with this command. Those before it are passed over. */
    public IrcLine until(String command) throws IOException {
        return last(until(line -> line.command().equals(command)));
    }

    /** The lines up to and including the first that is wanted. */
    public List<IrcLine> until(Predicate<IrcLine> wanted) throws IOException {
        List<IrcLine> lines = new ArrayList<>();
        while (lines.size() < MAX_LINES_AWAITED) {
            lines.add(next());
            if (wanted.test(last(lines))) {
                return lines;
            }
        }
        throw new IOException("The awaited line was not among the next " + MAX_LINES_AWAITED + ".");
    }

    /** Answers a {@code PING} before it gives it. */
    public IrcLine next() throws IOException {
        for (int received = in.read(); received >= 0; received = in.read()) {
            IrcLine line = read((byte) received);
            if (line != null) {
                if (line.command().equals("PING")) {
                    send(IrcLine.of("PONG").saying(line.parameter(0)));
                }
                return line;
            }
        }
        throw new EOFException("The server closed the connection.");
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private @Nullable IrcLine read(byte received) throws IOException {
        try {
            return stream.read(received);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static IrcLine last(List<IrcLine> lines) {
        return lines.get(lines.size() - 1);
    }
}
