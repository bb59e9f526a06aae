package dev.rejoin.lobby.adapter.gamespy.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.game.ChatQuirks;
import dev.rejoin.contracts.gamespy.ChatNotice;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What real titles send, and what they cannot take. */
class ChatQuirksTest extends ChatFixture {
    private static final String UNDERGROUND =
            "nickChanges: false, unsafeInNicks: '%\\', lineLength: 90, unsafeInLines: '\\', maxKeyValue: 2900, hideAddresses: true";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a2147483647_FifteenLettersX",
                "a-2147483648_FifteenLettersX",
                "ThirtyCharactersOfAProfileNick",
                "a1_\"#$%&'()*+-./:;<=>?@",
                "$[A]^`{|}~{0}",
                "Zoë"
            })
    void aNickThatAGameMaySendIsShownAsItIs(String nick) throws IOException {
        assertThat(user(ONE, nick).join(ROOM)).containsExactly(nick);
        assertThat(user(TWO, "Other").join(ROOM)).containsExactly(nick, "Other");
    }

    @Test
    void theGameFileSetsTheLengthOfNicks() throws IOException {
        game = gameWith("nickLength: 33");
        assertThat(numbers(connect(game, ONE), "USER u", "NICK " + "x".repeat(34), "NICK " + "x".repeat(30) + "{0}"))
                .containsExactly("432", "001");
    }

    @Test
    void onlyItsOwnerSeesANickThatWouldCrashOthers() throws IOException {
        game = gameWith(UNDERGROUND);
        ChatClient other = user(TWO, "Other", ROOM);
        String own = "a7_%s%n,\\";
        ChatClient odd = connect(game, ONE);
        assertThat(odd.register(own, "u").parameter(0)).isEqualTo(own);
        assertThat(odd.join(ROOM)).containsExactly("Other", own);

        assertThat(ask(odd, "SETCKEY #GPG!1 " + own + " :\\b_rating\\210"))
                .containsExactly("702 #GPG!1 #GPG!1 " + own + " BCAST :\\b_rating\\210");
        assertThat(hear(other, "702"))
                .containsExactly(":a7__s_n__ JOIN #GPG!1", "702 #GPG!1 #GPG!1 a7__s_n__ BCAST :\\b_rating\\210");
        ask(other, "PRIVMSG a7__s_n__ :hi");
        assertThat(hear(odd, "PRIVMSG")).containsExactly(":Other PRIVMSG " + own + " :hi");
        assertThat(numbers(odd, "NICK Plain")).containsExactly("433");
    }

    @Test
    void aGameThatInsistsOnANumberInBracketsGetsIn() throws IOException {
        assertThat(numbers(
                        connect(game, ONE),
                        "USER u",
                        "NICK a7_Joe[1]",
                        "NICK a51_Joe[1]",
                        "NICK a52_Joe[1]",
                        "JOIN " + ROOM))
                .containsExactly("433", "433", "001", "353", "366");
        assertThat(user(TWO, "Other").join(ROOM)).containsExactly("a52_Joe_1_", "Other");
    }

    @Test
    void noLineOverflowsAWordOrCarriesATag() throws IOException {
        game = gameWith(UNDERGROUND);
        Player hawk = RIG.logIn(game, "Tony Hawk");
        enter(hawk, "main").expect(204);
        ChatClient reader = user(ONE, "Reader", ROOM);
        ask(user(ONE, "Writer", ROOM), "PRIVMSG #GPG!1 :" + "x".repeat(90) + "@@@ 5%\\n\\", "NOTICE #GPG!1 :end");
        assertThat(hear(reader, "NOTICE"))
                .containsSequence(":Writer PRIVMSG #GPG!1 :" + "x".repeat(90), ":Writer PRIVMSG #GPG!1 : @@@ 5%?n?");

        hawk.http()
                .post("/v1/rooms/main/chat", Map.of("text", "y".repeat(100) + "\\"))
                .expect(204);
        assertThat(hear(reader, "PRIVMSG"))
                .containsExactly(":Tony-Hawk[" + hawk.id() + "] PRIVMSG #GPG!1 :" + "y".repeat(90));
        assertThat(reader.until("PRIVMSG").text()).isEqualTo("y".repeat(10) + "?");
    }

    @Test
    void ratingsStayInRangeAndAddressesHidden() throws IOException {
        game = gameWith(UNDERGROUND);
        ChatClient cheat = user(ONE, "Cheat", ROOM);
        ask(cheat, "SETCKEY #GPG!1 Cheat :\\b_rating\\ +99999999999999999999x\\b_flags\\s\\b_low\\-1");
        assertThat(ask(user(TWO, "Other", ROOM), "GETCKEY #GPG!1 Cheat 1 0 :\\username\\b_rating\\b_flags\\b_low")
                        .get(0))
                .endsWith(":\\" + PeerNames.user(PeerNames.NO_ADDRESS, 0) + "\\2900\\s\\0");
    }

    @Test
    void utf8CrossesOverWhole() throws IOException {
        game = gameWith("utf8: true");
        Player ann = RIG.logIn(game, "Ann");
        enter(ann, "main").expect(204);
        ChatClient general = user(ONE, "General", ROOM);
        String bytes = new String("将军 ß".getBytes(UTF_8), ISO_8859_1);
        ask(general, "PRIVMSG #GPG!1 :" + bytes);
        assertThat(RIG.awaitEvent(ann, "room.chat").get("text").asString()).isEqualTo("将军 ß");
        ann.http().post("/v1/rooms/main/chat", Map.of("text", "将军 ß")).expect(204);
        assertThat(general.until("PRIVMSG").text()).isEqualTo(bytes);
    }

    @Test
    void wrappingLosesNoLetterAndCutsNone() {
        ChatQuirks quirks = gameWith("utf8: true, lineLength: 32").gamespy().chat();
        Random random = new Random(1);
        List<String> pieces = List.of("a", "@", "@@", " ", "é", "将", "🛹", "\n");
        for (int i = 0; i < 500; i++) {
            String text = random.ints(random.nextInt(150), 0, pieces.size() - i % 2)
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            List<String> lines = ChatText.fromApi(quirks, text, 400);
            assertThat(lines).allMatch(line -> line.length() <= 32 && !line.startsWith("@@@"));
            assertThat(lines.stream()
                            .map(line -> ChatText.toApi(quirks, line))
                            .collect(Collectors.joining())
                            .replace(" ", ""))
                    .isEqualTo(text.replaceAll("[ \n]", ""));
        }
    }

    @Test
    void aStagingRoomAsWormsAndGeneralsUseIt() throws IOException {
        ChatClient host = user(ONE, "worms10");
        assertThat(numbers(
                        host,
                        "CDKEY 81123-67814",
                        "JOIN #GPG!1 ",
                        "JOIN " + STAGING + " ",
                        "SETGROUP " + STAGING + " g",
                        "AWAY :",
                        "MODE " + STAGING + " +l 2",
                        "SETCHANKEY " + STAGING + " :\\b_hostport\\\\b_mapname\\Random",
                        "PART #GPG!1 :Joined staging room"))
                .containsExactly("706", "353", "366", "353", "366", "704");
        ChatClient other = user(TWO, "worms20");
        String question = "GETCHANKEY " + STAGING + " 1 0 :\\b_hostport\\b_mapname\0";
        assertThat(ask(other, question)).containsExactly("704 worms20 " + STAGING + " 1 :\\\\Random");
        ask(host, "MODE " + STAGING + " +k secret");
        assertThat(ask(other, question)).containsExactly("704 worms20 " + STAGING + " 1 :\\\\");

        // Generals shows its own private line only when that comes back.
        assertThat(ask(host, "PRIVMSG worms10,worms20 :psst")).containsExactly(":worms10 PRIVMSG worms10 :psst");
        assertThat(other.until("PRIVMSG").text()).isEqualTo("psst");
    }

    @Test
    void aNoticeIsShownWhereEachPlayerIsLooking() throws IOException {
        ChatClient inRoom = user(ONE, "InRoom", "#GSP!t", ROOM);
        ChatClient staging = user(TWO, "Staging", "#GPG!2", STAGING);
        ChatClient nowhere = user(TWO, "Nowhere");
        ChatNotice.topic(RIG.bean(LiveTopics.class))
                .publish(new ChatNotice(game.id(), "Back in five\nSorry"))
                .join();

        assertThat(hear(inRoom, "PART"))
                .containsExactly(
                        ":Admin[0] JOIN #GPG!1",
                        ":Admin[0] PRIVMSG #GPG!1 :Back in five",
                        ":Admin[0] PRIVMSG #GPG!1 :Sorry",
                        ":Admin[0] PART #GPG!1 :");
        assertThat(hear(staging, "PRIVMSG")).containsExactly(":Admin[0] PRIVMSG " + STAGING + " :Back in five");
        assertThat(hear(nowhere, "PRIVMSG")).containsExactly(":Admin[0] PRIVMSG Nowhere :Back in five");
    }
}
