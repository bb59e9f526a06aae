package dev.rejoin.lobby.adapter.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdentityTest extends ChatFixture {
    private final Player ann = RIG.logIn(game, "Ann");
    private final Player bob = RIG.logIn(game, "Bob");

    @Test
    void aKnownPlayerHasTheirIdAndRank() throws IOException {
        RIG.match.rate(game, bob.id(), new Rating(2000, 5));
        RIG.match.rate(game, ann.id(), new Rating(2000, 5));
        enter(ann, "high").expect(204);
        ChatClient chat = known(bob, ONE, "a2_Bobby", "#GPG!3");
        String ref = "{\"id\":" + bob.id() + ",\"name\":\"Bob\"}";
        assertThat(RIG.awaitEvent(ann, "room.joined").get("profile")).hasToString(ref);
        ask(chat, "PRIVMSG #GPG!3 :hi");
        assertThat(RIG.awaitEvent(ann, "room.chat").get("from")).hasToString(ref);
        assertThat(ann.http()
                        .get("/v1/rooms/high/members")
                        .items()
                        .get(1)
                        .get("rank")
                        .asInt())
                .isEqualTo(5);
        assertThat(numbers(chat, "JOIN #GPG!2")).containsExactly("473");

        enter(bob, "high").expect(204);
        assertThat(members(ann, "high")).containsExactly("Ann", "Bob");
        ask(chat, "PART #GPG!3");
        assertThat(RIG.takeEvents(ann)).isEmpty();
    }

    @Test
    void aProfileWithAnEditionsFixedNickGoesByItsNickInChat() throws IOException {
        known(RIG.logIn(game, "proskater"), TWO, "a3_Bam", ROOM);
        assertThat(members(ann, "main")).containsExactly("a3_Bam");
    }

    @Test
    void aClaimFromAnotherAddressProvesNothingToAnyone() throws IOException {
        RIG.holdGameSpyLogin(ann, "password", address(2));
        ChatClient other = known(bob, ONE, "Bob", ROOM);
        ChatClient fake = claiming(ann.id(), ONE, "Ann", ROOM);
        assertThat(other.until("JOIN").source()).contains("X|0@");
        assertThat(ask(fake, "WHOIS Bob").get(0)).contains(PeerNames.user(0x7f000001, bob.id()));
        assertThat(members(ann, "main")).containsExactly("Bob", "Ann (guest)");
    }

    @Test
    void noNickLooksLikeThatOfAPlayerOnTheApi() throws IOException {
        for (String nick : List.of(
                "Ann[l]",
                "Ann[1].",
                "Ann[.1]",
                "Ann[I0]_",
                "Ann[¹]",
                "Admin[O]",
                "Ann(%d)",
                "a7_Ann(%d)",
                "ÁNN{%d}'")) {
            assertThat(numbers(connect(game, ONE), "USER u", "NICK " + nick.replace("%d", "" + ann.id())))
                    .as(nick)
                    .containsExactly("433");
        }
        user(ONE, "Anna{" + ann.id() + "}");
        user(ONE, "Ann[ABC]");
    }

    @Test
    void aKnownPlayerDoesNotHearThoseWhomTheyBlock() throws IOException {
        RIG.block(ann, bob);
        ChatClient blocker = known(ann, ONE, "Ann", ROOM);
        ChatClient blocked = known(bob, ONE, "Bob", ROOM);
        enter(bob, "main").expect(204);
        bob.http().post("/v1/rooms/main/chat", Map.of("text", "by the API")).expect(204);
        blocked.until("PRIVMSG");
        bob.http().delete("/v1/rooms/main/members/me").expect(204);
        blocked.until("PART");
        ask(blocked, "PRIVMSG #GPG!1 :a", "NOTICE Ann :b", "INVITE Ann #GPG!1", "UTM Ann :c");
        assertThat(hear(blocker, "UTM")).noneMatch(line -> line.matches(".* (PRIVMSG|NOTICE|INVITE) .*"));
    }

    @Test
    void sanctionsReachGuestsAtTheAccountsRecentAddressesAndSpareKnownPlayers() throws IOException {
        from = address(2);
        ChatClient guest = user(ONE, "Guest", STAGING);
        ChatClient housemate = known(ann, ONE, "Ann", STAGING);
        List<Sanction> ofBob =
                List.of(new Sanction(bob.session().accountId(), bob.id(), null, "rude", null, RIG.time.instant()));

        sanction(List.of(), ofBob, 29);
        eventually(() -> assertThat(numbers(guest, "PRIVMSG Guest :a")).containsExactly("404"));
        assertThat(numbers(housemate, "PRIVMSG Ann :a")).isEmpty();
        sanction(List.of(), ofBob, 31);
        eventually(() -> assertThat(numbers(guest, "PRIVMSG Guest :a")).isEmpty());

        sanction(ofBob, List.of(), 29);
        assertClosed(guest);
        assertThat(connect(game, ONE).register("Again", "u").command()).isEqualTo("ERROR");
        assertThat(numbers(housemate, "PRIVMSG Ann :a")).isEmpty();
    }

    @Test
    void oneAddressGetsHalfOfARoomAndASeatForEachAccount() throws IOException {
        from = address(2);
        for (int i = 0; i < 4; i++) {
            user(i % 2 == 0 ? ONE : TWO, "Guest" + i, "#GPG!2");
        }
        assertThat(ask(user(ONE, "Fifth"), "JOIN #GPG!2"))
                .singleElement()
                .asString()
                .contains("471", "4 guests from one address");
        known(ann, ONE, "Ann", "#GPG!2");
        assertThat(numbers(known(ann, ONE, "Ann2"), "JOIN #GPG!2")).containsExactly("471");
        from = address(3);
        user(ONE, "Elsewhere", "#GPG!2");
    }

    @Test
    void onlyThoseInAPlayersChannelsLearnTheirAddress() throws IOException {
        String real = PeerNames.user(0x7f000001, 0);
        ChatClient target = user(ONE, "Target", ROOM);
        ChatClient asker = user(TWO, "Asker", "#GPG!2");
        String[] questions = {"WHOIS Target", "WHO Target", "GETKEY Target 1 0 :\\username"};
        assertThat(ask(asker, questions))
                .filteredOn(line -> line.contains(PeerNames.withoutAddress(real)))
                .hasSize(3);
        // A game answers this by itself.
        ask(target, "NOTICE Asker :\001PING 1\001");
        assertThat(asker.until("NOTICE").source()).doesNotContain(real);

        asker.join(ROOM);
        assertThat(ask(asker, questions))
                .filteredOn(line -> line.contains(real))
                .hasSize(3);
    }

    private void sanction(List<Sanction> bans, List<Sanction> mutes, int daysSinceLogin) {
        SanctionList.RecentAddress recent = new SanctionList.RecentAddress(
                bob.session().accountId(), "127.0.0.2", RIG.time.instant().minus(Duration.ofDays(daysSinceLogin)));
        SanctionList.table(RIG.bean(LiveTables.class))
                .put(game, SanctionList.WHOLE, SanctionList.of(bans, mutes, List.of(recent)));
    }
}
