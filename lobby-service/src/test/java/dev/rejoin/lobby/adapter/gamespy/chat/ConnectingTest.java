package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectingTest extends ChatFixture {
    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void inputMayComeInAnyPieces(int piece) throws IOException {
        GameSpyRules.Title title = game.gamespy().titles().get(0);
        Socket socket = socket(ONE);
        ChatStream stream = new ChatStream(1000);
        write(socket, stream.write("CRYPT des 1 " + title.gamename().toUpperCase(Locale.ROOT) + "\r\n"), piece);
        byte[] greeting = socket.getInputStream().readNBytes(43);
        assertThat(greeting).asString(ISO_8859_1).matches(":s 705 \\* [a-z]{16} [a-z]{16}\n");
        RIG.time.advanceSeconds(91);
        assertThat(socket.getInputStream().available()).isZero();
        stream.accepted(title.key(), IrcLine.parse(new String(greeting, ISO_8859_1).strip()));
        write(
                socket,
                stream.write("\r\nUSRIP  \nUSER u 127.0.0.1 peerchat :x\r\nNICK :ToNy \r\nPING\r\nCDKEY 1\r\nQUIT\r\n"),
                piece);
        List<String> lines = new ArrayList<>();
        for (byte received : socket.getInputStream().readAllBytes()) {
            Optional.ofNullable(stream.read(received)).ifPresent(line -> lines.add(line.written()));
        }
        assertThat(lines)
                .containsExactly(
                        ":s 302 * :=+@203.0.113.9",
                        ":s 001 ToNy :Welcome to " + game.name(),
                        ":s PONG s :",
                        ":s 706 ToNy 1 :Authenticated",
                        "ERROR :Goodbye.");
    }

    @Test
    void aPlayerOnRejoinsOwnNetworkIsToldTheAddressThatTheListsShow() throws IOException {
        assertThat(ask(user(TWO, "Host"), "USRIP")).containsExactly("302 Host :=+@203.0.113.9");
    }

    @Test
    void aConnectionMustNameAKnownGame() throws IOException {
        assertThatThrownBy(() -> new ChatClient(socket(ONE), "nosuch", "key"))
                .hasMessageContaining("No game has the gamename 'nosuch'");
        Socket plain = socket(ONE);
        plain.getOutputStream().write("NICK a\r\nUSER u\r\nJOIN #a\r\n".getBytes(ISO_8859_1));
        assertThat(plain.getInputStream().readAllBytes()).asString().containsPattern("ERROR .*CRYPT");
    }

    @Test
    void aNickIsOnePlayersInAGame() throws IOException {
        ChatClient first = user(ONE, "Tony");
        ChatClient second = connect(game, TWO);
        assertThat(ask(second, "USER u", "NICK tony")).containsExactly("433 * tony :This nick is taken.");
        assertThat(numbers(
                        second,
                        "JOIN #a",
                        "NICK a!b",
                        "NICK #a",
                        "NICK " + "x".repeat(31),
                        "NICK Ann[1]",
                        "NICK",
                        "NICK Tony2"))
                .containsExactly("451", "432", "432", "432", "433", "432", "001");
        assertThat(connect(RIG.add(TestGames.likeThug2()), ONE)
                        .register("Tony", "u")
                        .command())
                .isEqualTo("001");
        first.close();
        eventually(() -> assertThat(ask(second, "NICK Tony")).containsExactly(":Tony2 NICK :Tony"));
        user(ONE, "Tony2");
    }

    @Test
    void aClientMayHaveAnyOfItsTitlesKeys() throws IOException {
        String gamename = game.gamespy().titles().get(0).gamename();
        assertThat(new ChatClient(socket(ONE), gamename, "Second")
                        .register("Tony", "u")
                        .command())
                .isEqualTo("001");

        ChatClient wrong = new ChatClient(socket(ONE), gamename, "Wrong1");
        wrong.send(IrcLine.of("USRIP"));
        assertClosed(wrong);
    }

    @Test
    void aClientWithoutCryptIsKnownByItsFirstChannel() throws IOException {
        game = gameWith("withoutCrypt: true");
        String title = "#GSP!" + game.gamespy().titles().get(0).gamename();
        ChatClient first = user(TWO, "Tony", title);
        Socket old = socket(ONE);
        BufferedReader in = new BufferedReader(new InputStreamReader(old.getInputStream(), ISO_8859_1));
        old.getOutputStream().write("USRIP\r\nUSER u 127.0.0.1 peerchat :x\r\nNICK Tony\r\n".getBytes(ISO_8859_1));
        assertThat(List.of(in.readLine(), in.readLine()))
                .containsExactly(":s 302 * :=+@203.0.113.9", ":s 001 Tony :Welcome");

        old.getOutputStream().write(("JOIN " + title + " \r\n").getBytes(ISO_8859_1));
        String other = first.until("JOIN").nick();
        assertThat(other).matches("Tony-...");
        assertThat(in.readLine()).matches(":Tony!u@\\w+ JOIN " + title);
        assertThat(in.readLine()).isEqualTo(":s 353 Tony = " + title + " :" + other + " Tony");
    }

    @Test
    void oversizedFloodingOrStalledInputClosesThatConnection() throws IOException {
        ChatClient good = user(ONE, "Good");
        ChatClient oversized = user(ONE, "Long");
        oversized.send(IrcLine.of("PING").saying("x".repeat(3000)));
        assertClosed(oversized);
        ChatClient flooding = user(ONE, "Flood");
        flooding.send(Collections.nCopies(700, IrcLine.of("PONG")).toArray(IrcLine[]::new));
        assertClosed(flooding);
        ChatClient stalled = user(ONE, "Still");
        ChatClient nameless = connect(game, ONE);
        RIG.time.advanceSeconds(200);
        good.until("PING");
        ask(good);
        ask(nameless);
        RIG.time.advanceSeconds(120);
        assertClosed(stalled);
        assertClosed(nameless);
        assertThat(numbers(good, "WHAT", "JOIN")).containsExactly("421", "461");
    }

    private static void write(Socket socket, byte[] bytes, int piece) throws IOException {
        for (int at = 0; at < bytes.length; at += piece) {
            socket.getOutputStream().write(bytes, at, Math.min(piece, bytes.length - at));
        }
    }
}
