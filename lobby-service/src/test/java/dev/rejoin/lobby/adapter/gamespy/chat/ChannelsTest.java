package dev.rejoin.lobby.adapter.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChannelsTest extends ChatFixture {
    private ChatClient host;
    private ChatClient guest;

    @BeforeEach
    void meet() throws IOException {
        host = user(ONE, "Host", STAGING);
        guest = user(TWO, "Guest");
        assertThat(guest.join(STAGING)).containsExactly("@Host", "Guest");
        assertThat(host.until("JOIN").source()).matches("Guest!X.{8}X\\|0@[0-9a-f]{12}");
    }

    @Test
    void theOperatorSetsTopicAndModes() throws IOException {
        assertThat(numbers(
                        guest, "TOPIC " + STAGING + " :Mine", "MODE " + STAGING + " +i", "KICK " + STAGING + " Host"))
                .containsExactly("482", "482", "482");
        ask(host, "TOPIC " + STAGING + " :Skate", "MODE " + STAGING + " -i-p-s-m+n+t+l+e 2");
        assertThat(hear(guest, "MODE"))
                .containsExactly(":Host TOPIC " + STAGING + " :Skate", ":Host MODE " + STAGING + " -i-p-s-m+n+t+l+e 2");
        assertThat(ask(guest, "MODE " + STAGING)).containsExactly("324 Guest " + STAGING + " +ntel 2");
        ChatClient third = user(TWO, "Third");
        assertThat(ask(third, "LIST #GSP!*")).contains("322 Third " + STAGING + " 2 :Skate");
        Map.of("+l 2", "471", "+k secret", "475", "+i", "473", "+b th?rd!*@*", "474")
                .forEach((mode, number) -> assertThatCode(() -> {
                            ask(
                                    host,
                                    "MODE " + STAGING + " -lik",
                                    "MODE " + STAGING + " -b th?rd!*@*",
                                    "MODE " + STAGING + " " + mode);
                            assertThat(numbers(third, "JOIN " + STAGING + " wrong"))
                                    .containsExactly(number);
                        })
                        .doesNotThrowAnyException());
        ask(host, "MODE " + STAGING + " -lb+ik th?rd!*@* secret", "INVITE Third " + STAGING);
        third.until("INVITE");
        assertThat(numbers(third, "JOIN " + STAGING + " secret")).containsExactly("332", "353", "366");
        assertThat(numbers(
                        host,
                        "MODE " + STAGING + " +l x",
                        "MODE " + STAGING + " +o Nobody",
                        "TOPIC " + STAGING + " :" + "x".repeat(256)))
                .containsExactly("461", "401", "263");
    }

    @Test
    void aModeratedChannelHearsThoseWithAVoice() throws IOException {
        ask(host, "MODE " + STAGING + " +m");
        guest.until("MODE");
        assertThat(numbers(guest, "PRIVMSG " + STAGING + " :no")).containsExactly("404");
        ask(host, "MODE " + STAGING + " +v guest");
        guest.until("MODE");
        ask(guest, "PRIVMSG " + STAGING + " :yes");
        assertThat(hear(host, "PRIVMSG")).containsExactly(":Guest PRIVMSG " + STAGING + " :yes");
    }

    @Test
    void aKickCrossesReplicas() throws IOException {
        host.send(IrcLine.of("KICK", STAGING, "guest").saying("Out"));
        assertThat(hear(guest, "KICK"))
                .containsExactly(":Host KICK " + STAGING + " Guest :Out")
                .isEqualTo(hear(host, "KICK"));
        assertThat(numbers(guest, "PRIVMSG " + STAGING + " :hi")).containsExactly("404");
        assertThat(guest.join(STAGING)).containsExactly("@Host", "Guest");
    }

    @Test
    void messagesArriveInOrderAndNotAtTheSender() throws IOException {
        assertThat(ask(
                        host,
                        "PRIVMSG " + STAGING + " :a\rb",
                        "UTM guest :GML 1",
                        "ATM " + STAGING + " :c",
                        "NOTICE Guest,Nobody :d"))
                .singleElement()
                .asString()
                .startsWith("401 Host Nobody :");
        assertThat(hear(guest, "NOTICE"))
                .containsExactly(
                        ":Host PRIVMSG " + STAGING + " :a b",
                        ":Host UTM Guest :GML 1",
                        ":Host ATM " + STAGING + " :c",
                        ":Host NOTICE Guest :d");
    }

    @Test
    void onlyBroadcastKeysAreBroadcast() throws IOException {
        List<String> told = List.of(
                "702 %1$s %1$s Host BCAST :\\b_flags\\s".formatted(STAGING),
                "704 %1$s %1$s BCAST :\\b_map\\LA".formatted(STAGING));
        assertThat(ask(
                        host,
                        "SETKEY :\\clan\\Z",
                        "SETCKEY " + STAGING + " Host :\\b_flags\\s\\plain\\1",
                        "SETCKEY " + STAGING + " Host :\\other\\2",
                        "SETCHANKEY " + STAGING + " :\\b_map\\LA\\x\\y"))
                .isEqualTo(told);
        assertThat(hear(guest, "704")).isEqualTo(told);
        assertThat(ask(
                        guest,
                        "GETCKEY " + STAGING + " * 007 0 :\\plain\\unset\\b_*",
                        "GETCHANKEY " + STAGING + " 008 0 :\\x",
                        "GETKEY host 009 0 :\\clan",
                        "GETCKEY #none * 010 0 :\\a"))
                .containsExactly(
                        "702 Guest " + STAGING + " Host 007 :\\1\\\\b_flags\\s",
                        "702 Guest " + STAGING + " Guest 007 :\\\\",
                        "703 Guest " + STAGING + " 007 :End of GETCKEY",
                        "704 Guest " + STAGING + " 008 :\\y",
                        "700 Guest host 009 :\\Z",
                        "703 Guest #none 010 :End of GETCKEY");
        assertThat(numbers(
                        guest,
                        "SETCKEY " + STAGING + " Host :\\b_flags\\x",
                        "SETCKEY " + STAGING + " Guest :\\big\\" + "x".repeat(1024)))
                .containsExactly("482", "263");
    }

    @Test
    void whoHasEightParameters() throws IOException {
        guest.send(IrcLine.of("WHO", STAGING));
        assertThat(guest.until(line -> line.command().equals("315")))
                .extracting(IrcLine::size)
                .containsExactly(8, 8, 3);
    }

    @Test
    void quietModeStopsChannelTrafficAndEndsWithTheNames() throws IOException {
        ask(guest, "MODE Guest +q");
        ask(user(ONE, "Third", STAGING), "PRIVMSG " + STAGING + " :unheard", "PRIVMSG Guest :heard");
        assertThat(hear(guest, "PRIVMSG")).containsExactly(":Third PRIVMSG Guest :heard");
        assertThat(ask(guest, "MODE Guest -q"))
                .containsExactly(
                        "353 Guest = " + STAGING + " :@Host Guest Third",
                        "366 Guest " + STAGING + " :End of NAMES list");
    }

    @Test
    void aNewNickAndAQuitAreToldOnce() throws IOException {
        assertThat(host.join("#GSP!t")).containsExactly("Host");
        guest.join("#GSP!t");
        host.until("JOIN");
        assertThat(ask(guest, "NICK New")).containsExactly(":Guest NICK :New");
        guest.close();
        assertThat(hear(host, "QUIT")).containsExactly(":Guest NICK :New", ":New QUIT :Quit");
        // The line went out with the first of the guest's two channels, a moment before the second was told.
        eventually(() -> assertThat(ask(host, "NAMES #GSP!t")).first().isEqualTo("353 Host = #GSP!t :Host"));
    }

    @Test
    void twoGamesShareNoChannel() throws IOException {
        ChatClient other = connect(RIG.add(TestGames.likeThug2()), TWO);
        other.register("Other", "u");
        host.join(ROOM);
        assertThat(other.join(ROOM)).containsExactly("Other");
        assertThat(other.join(STAGING)).containsExactly("@Other");
        assertThat(numbers(other, "PRIVMSG " + ROOM + " :hi", "PRIVMSG Host :hi"))
                .containsExactly("401");
        ask(guest, "PRIVMSG Host :last");
        assertThat(hear(host, "PRIVMSG")).containsExactly(":Guest PRIVMSG Host :last");
    }

    @Test
    void countsAndRatesHaveLimits() throws IOException {
        user(ONE, "Third", STAGING);
        assertThat(numbers(user(ONE, "Fourth"), "JOIN " + STAGING, "JOIN nohash", "JOIN #GPG!4", "JOIN #GPG!01"))
                .containsExactly("471", "403", "403", "403");
        assertThat(numbers(
                        host,
                        IntStream.range(0, 10).mapToObj(i -> "JOIN #h" + i).toArray(String[]::new)))
                .last()
                .isEqualTo("405");
        assertThat(numbers(guest, "JOIN #g1", "JOIN #g2", "JOIN #g3"))
                .containsExactly("353", "366", "353", "366", "471");
        assertThat(numbers(guest, "PRIVMSG Host :" + "x".repeat(513))).containsExactly("404");
        assertThat(numbers(guest, Collections.nCopies(31, "PRIVMSG Host :x").toArray(String[]::new)))
                .containsExactly("263");
        assertThat(numbers(
                        user(TWO, "Busy"),
                        Collections.nCopies(120, "SETKEY :\\a\\b").toArray(String[]::new)))
                .containsExactly("263");
    }
}
