package dev.rejoin.wire.gamespy.gp;

import dev.rejoin.wire.gamespy.BackslashPairs;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/** One connection of a game, for one thread. A read that takes longer than 20 s fails. */
public final class GpClient implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 20_000;
    private static final int MAX_REPLY = 65_536;

    private final Socket socket;
    private final Edition edition;
    private final GpFrames frames = new GpFrames(MAX_REPLY);
    private final List<BackslashPairs> unread = new ArrayList<>();
    private String challenge = "";
    private int sessionKey;

    /** How a client of some year names its game and sends a password. */
    public record Edition(BackslashPairs keys, boolean scrambles) {
        public static Edition later(String gamename) {
            return new Edition(
                    BackslashPairs.of("gamename", gamename)
                            .with("namespaceid", 0)
                            .with("partnerid", 0)
                            .with("sdkrevision", 59),
                    true);
        }

        public BackslashPairs password(String password) {
            return scrambles
                    ? BackslashPairs.of("passwordenc", GpPasswords.scramble(password))
                    : BackslashPairs.of("password", password);
        }
    }

    private GpClient(Socket socket, Edition edition) {
        this.socket = socket;
        this.edition = edition;
    }

    /** Connects to the profile port, and waits for its challenge. */
    public static GpClient connect(InetSocketAddress server, Edition edition) throws IOException {
        Socket socket = new Socket();
        try {
            socket.connect(server, TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.setTcpNoDelay(true);
            GpClient client = new GpClient(socket, edition);
            client.challenge = client.reply("lc").get("challenge").orElse("");
            return client;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    /** The game's "Create". It gives the profile's id, and {@link #logIn} must follow. */
    public int create(String nick, String email, String password) throws IOException {
        return create(nick, email, password, BackslashPairs.EMPTY);
    }

    public int create(String nick, String email, String password, BackslashPairs more) throws IOException {
        write(BackslashPairs.of("newuser", "")
                .with("email", email)
                .with("nick", nick)
                .with(edition.password(password))
                .with(more)
                .with(edition.keys())
                .with("id", 1));
        return reply("nur").integer("profileid").orElseThrow();
    }

    /** Gives the profile's id. */
    public int logIn(String nick, String email, String password) throws IOException {
        return logIn(BackslashPairs.of("user", nick + "@" + email), password);
    }

    /** @param who {@code user} or {@code uniquenick} */
    public int logIn(BackslashPairs who, String password) throws IOException {
        BackslashPairs login = BackslashPairs.of("login", "")
                .with("challenge", UUID.randomUUID().toString().replace("-", ""))
                .with(who)
                .with(edition.keys());
        write(login.with("response", GpPasswords.response(password, login, challenge))
                .with("id", 1));
        BackslashPairs welcome = reply("lc");
        if (!welcome.get("proof").orElse("").equals(GpPasswords.proof(password, login, challenge))) {
            throw new IOException("The server does not know the password.");
        }
        sessionKey = welcome.integer("sesskey").orElseThrow();
        return welcome.integer("profileid").orElseThrow();
    }

    public int sessionKey() {
        return sessionKey;
    }

    /** Sends a command of a logged-in player, with the session's key after its first pair. */
    public void send(BackslashPairs command) throws IOException {
        List<BackslashPairs.Pair> pairs = new ArrayList<>(command.list());
        pairs.add(1, new BackslashPairs.Pair("sesskey", Integer.toString(sessionKey)));
        write(new BackslashPairs(pairs));
    }

    public void setStatus(BuddyStatus status) throws IOException {
        send(BackslashPairs.of("status", status.code())
                .with("statstring", status.text())
                .with("locstring", status.location()));
    }

    public void addBuddy(int profileId) throws IOException {
        send(BackslashPairs.of("addbuddy", "").with("newprofileid", profileId).with("reason", ""));
    }

    public void authorise(int profileId) throws IOException {
        send(BackslashPairs.of("authadd", "").with("fromprofileid", profileId).with("sig", BuddyMessage.SIGNATURE));
    }

    public void tell(int profileId, String text) throws IOException {
        send(BackslashPairs.of("bm", BuddyMessage.TEXT).with("t", profileId).with("msg", text));
    }

    /** Commands are carried out in order, so this also waits for all that were sent before. */
    public BackslashPairs profile(int profileId) throws IOException {
        send(BackslashPairs.of("getprofile", "").with("profileid", profileId).with("id", 2));
        return reply("pi");
    }

    /** The text of the next {@link BuddyMessage} of a type from a player. */
    public String awaitFrom(int profileId, int type) throws IOException {
        return next(message -> BuddyMessage.of(message)
                        .filter(buddy -> buddy.from() == profileId && buddy.type() == type)
                        .isPresent())
                .get("msg")
                .orElse("");
    }

    /** The next message with that command. It throws a {@link GpException} if an error comes first. */
    public BackslashPairs reply(String command) throws IOException {
        BackslashPairs reply = next(message ->
                message.command().equals(command) || message.command().equals("error"));
        if (!reply.command().equals(command)) {
            throw new GpException(reply);
        }
        return reply;
    }

    /** Takes the oldest message that matches, waiting if need be. The others are kept. */
    public BackslashPairs next(Predicate<BackslashPairs> wanted) throws IOException {
        byte[] buffer = new byte[4096];
        for (int i = 0; ; i++) {
            while (i == unread.size()) {
                int count = socket.getInputStream().read(buffer);
                if (count < 0) {
                    throw new EOFException("The server has closed the connection.");
                }
                unread.addAll(frames.feed(Arrays.copyOf(buffer, count)));
            }
            if (wanted.test(unread.get(i))) {
                return unread.remove(i);
            }
        }
    }

    /** What has been read and not taken. */
    public List<BackslashPairs> unread() {
        return List.copyOf(unread);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void write(BackslashPairs message) throws IOException {
        socket.getOutputStream().write(message.message());
    }
}
