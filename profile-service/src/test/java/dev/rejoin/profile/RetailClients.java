package dev.rejoin.profile;

import static dev.rejoin.profile.Deployment.RIG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpClient;
import dev.rejoin.wire.gamespy.gp.GpException;
import dev.rejoin.wire.gamespy.gp.GpFrames;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Plays unmodified GameSpy games, and closes their connections after each test. */
public final class RetailClients implements AfterEachCallback {
    private static final AtomicInteger PRODUCTS = new AtomicInteger(2_000_000);

    private final List<GpClient> open = new CopyOnWriteArrayList<>();

    /** A member's running game. */
    public record Skater(Member member, GpClient gp) {
        public int id() {
            return member.id();
        }

        public BuddyStatus statusOf(int other) throws IOException {
            return BuddyStatus.parse(gp.awaitFrom(other, BuddyMessage.STATUS)).orElseThrow();
        }

        /** Passes over the statuses before it. */
        public void awaitStatus(int other, BuddyStatus expected) throws IOException {
            BuddyStatus last;
            do {
                last = statusOf(other);
            } while (!last.equals(expected));
        }

        public int nextError() throws IOException {
            return gp.reply("error").integer("err").orElseThrow();
        }

        /** Returns once all that was sent has been carried out. */
        public void settle() throws IOException {
            gp.profile(id());
        }

        public void assertEnded(int code, String text) throws IOException {
            assertThat(gp.reply("error").text())
                    .startsWith("\\error\\\\err\\" + code + "\\fatal\\")
                    .contains(text);
            assertThatThrownBy(() -> gp.next(message -> false))
                    .isInstanceOf(IOException.class)
                    .isNotInstanceOf(java.net.SocketTimeoutException.class);
        }
    }

    public static GpClient.Edition later(Game game) {
        return GpClient.Edition.later(game.id() + "pc");
    }

    public static GpClient.Edition of2003(Game game) {
        return of2003(game.gamespy().title(game.id() + "pc").orElseThrow().productId());
    }

    public static GpClient.Edition of2003(int productId) {
        return new GpClient.Edition(BackslashPairs.EMPTY.with("productid", productId), false);
    }

    /** A new game whose file has these keys under {@code gamespy.profiles}. */
    public static Game withQuirks(String keys) {
        Game plain = TestGames.withBody("name: N");
        String file = """
                id: %1$s
                name: N
                gamespy:
                  titles: [{gamename: %1$spc, key: k, productId: %2$d}]
                  profiles: {%3$s}
                """.formatted(plain.id(), PRODUCTS.incrementAndGet(), keys);
        return RIG.add(GameFileReader.parse("test.yaml", file.getBytes(UTF_8)));
    }

    public static InetSocketAddress at(SocketListeners listeners, WellKnownPort port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), listeners.numberOf(port));
    }

    public static BackslashPairs search(GpClient.Edition edition, String request) throws IOException {
        try (Socket socket = new Socket()) {
            socket.connect(at(RIG.bean(SocketListeners.class), WellKnownPort.GAMESPY_SEARCH), 20_000);
            socket.setSoTimeout(20_000);
            socket.getOutputStream()
                    .write(BackslashPairs.parse(request).with(edition.keys()).message());
            InputStream in = new BufferedInputStream(socket.getInputStream());
            GpFrames frames = new GpFrames(65_536);
            for (int next = in.read(); next >= 0; next = in.read()) {
                List<BackslashPairs> answers = frames.feed(new byte[] {(byte) next});
                if (!answers.isEmpty()) {
                    return answers.get(0);
                }
            }
            throw new EOFException("The server has closed the connection.");
        }
    }

    public static GpException refusal(ThrowingCallable call) {
        GpException refusal = catchThrowableOfType(GpException.class, call);
        assertThat(refusal).as("an error").isNotNull();
        return refusal;
    }

    public GpClient connect(Game game) throws IOException {
        return connect(later(game));
    }

    public GpClient connect(GpClient.Edition edition) throws IOException {
        return connect(RIG.bean(SocketListeners.class), edition);
    }

    public GpClient connect(SocketListeners replica, GpClient.Edition edition) throws IOException {
        GpClient client = GpClient.connect(at(replica, WellKnownPort.GAMESPY_PROFILES), edition);
        open.add(client);
        return client;
    }

    /** Chooses "Create" for a member's own name, which seals the password. */
    public void create(Member member, String password) {
        assertThat(refusal(() -> connect(member.game())
                                .create(RetailProfile.nickOf(member.name()), member.email(), password))
                        .code())
                .isEqualTo(513);
    }

    public Skater logIn(Member member, String password) throws IOException {
        return logIn(connect(member.game()), member, password);
    }

    public Skater logIn(GpClient client, Member member, String password) throws IOException {
        assertThat(client.logIn(RetailProfile.nickOf(member.name()), member.email(), password))
                .isEqualTo(member.id());
        return new Skater(member, client);
    }

    public Skater online(String name) throws IOException {
        return online(Deployment.GAME, name, later(Deployment.GAME));
    }

    public Skater online(Game game, String name, GpClient.Edition edition) throws IOException {
        Member member = Member.signUp(game, name);
        create(member, Member.PASSWORD);
        return logIn(connect(edition), member, Member.PASSWORD);
    }

    public static void befriend(Skater one, Skater another) throws IOException {
        one.gp().addBuddy(another.id());
        another.gp().awaitFrom(one.id(), BuddyMessage.REQUEST);
        another.gp().authorise(one.id());
        assertThat(one.statusOf(another.id()).code()).isEqualTo(BuddyStatus.ONLINE);
        assertThat(another.statusOf(one.id()).code()).isEqualTo(BuddyStatus.ONLINE);
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        for (GpClient client : open) {
            client.close();
        }
    }
}
