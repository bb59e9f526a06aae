package dev.rejoin.lobby.adapter.gamespy.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.api.Rating;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.SanctionList;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.testkit.Race;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.ServiceRig.Player;
import dev.rejoin.testkit.TestGames;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SharedRoomsTest extends ChatFixture {
    private final Player ann = RIG.logIn(game, "Änn :x!");
    private final String annsNick = "Ann--x-[" + ann.id() + "]";

    @Test
    void bothKindsSeeEachOtherAndTalk() throws IOException {
        RIG.match.rate(game, ann.id(), new Rating(210, 0));
        ChatClient tony = claiming(ann.id(), TWO, "Tony", ROOM);
        enter(ann, "main").expect(204);
        assertThat(tony.until("JOIN").source())
                .isEqualTo(annsNick + "!" + PeerNames.user(PeerNames.NO_ADDRESS, ann.id()) + "@rejoin");
        assertThat(hear(tony, "702")).containsExactly("702 #GPG!1 #GPG!1 " + annsNick + " BCAST :\\b_rating\\210");
        ChatClient bam = user(ONE, "Bam");
        assertThat(bam.join(ROOM)).containsExactlyInAnyOrder("Tony", "Bam", annsNick);
        assertThat(RIG.awaitEvent(ann, "room.joined").get("profile"))
                .hasToString("{\"id\":null,\"name\":\"Bam (guest)\"}");
        assertThat(ask(bam, "GETCKEY #GPG!1 " + annsNick + " 1 0 :\\username\\b_rating")
                        .get(0))
                .endsWith(":\\" + PeerNames.user(PeerNames.NO_ADDRESS, ann.id()) + "\\210");

        for (int repeat = 0; repeat < 2; repeat++) {
            ann.http()
                    .with("Idempotency-Key", "k")
                    .post("/v1/rooms/main/chat", Map.of("text", "@@@GML é\u010a"))
                    .expect(204);
        }
        assertThat(tony.until("PRIVMSG").text()).isEqualTo(" @@@GML é?");
        RIG.takeEvents(ann);
        ask(tony, "UTM #GPG!1 :unseen", "PRIVMSG #GPG!1 :\001ACTION olli\2és\001");
        JsonNode line = RIG.awaitEvent(ann, "room.chat");
        assertThat(line.get("text").asString()).isEqualTo("* olliés");
        assertThat(line.get("from")).hasToString("{\"id\":null,\"name\":\"Tony (guest)\"}");

        ann.http().delete("/v1/rooms/main/members/me").expect(204);
        assertThat(hear(tony, "PART")).containsExactly(":" + annsNick + " PART #GPG!1 :");
    }

    @Test
    void theMemberListPagesThroughBothKinds() throws IOException {
        enter(ann, "main").expect(204);
        ChatClient tony = user(ONE, "Tony", ROOM);
        user(TWO, "Bam", ROOM);
        Reply first = ann.http().get("/v1/rooms/main/members?limit=2");
        List<JsonNode> all = new ArrayList<>(first.items());
        all.addAll(ann.http()
                .get("/v1/rooms/main/members?after="
                        + first.expect(200).get("next").asString())
                .items());
        assertThat(all).extracting(item -> item.get("id").isNull()).containsExactly(false, true, true);
        assertThat(all)
                .extracting(item -> item.get("name").asString())
                .containsExactlyInAnyOrder(ann.name(), "Tony (guest)", "Bam (guest)");
        assertThat(ann.http().get("/v1/rooms").items().get(0).get("players").asInt())
                .isEqualTo(3);
        ask(tony, "NICK Hawk");
        assertThat(members(ann, "main")).contains("Hawk (guest)").hasSize(3);
        ask(tony, "JOIN #GPG!2");
        assertThat(members(ann, "main")).containsExactly(ann.name(), "Bam (guest)");
        assertThat(RIG.takeEvents(ann))
                .extracting(event -> event.get("type").asString() + " "
                        + event.at("/profile/name").asString())
                .containsExactlyInAnyOrder(
                        "room.joined Tony (guest)",
                        "room.joined Bam (guest)",
                        "room.left Tony (guest)",
                        "room.joined Hawk (guest)",
                        "room.left Hawk (guest)");
    }

    @Test
    void theLastSeatsGoToOneEach() throws IOException {
        List<ChatClient> clients = List.of(user(ONE, "A"), user(TWO, "B"), user(ONE, "C"), user(TWO, "D"));
        List<Player> apiPlayers =
                IntStream.range(0, 4).mapToObj(i -> RIG.logIn(game, "P" + i)).toList();
        List<Boolean> seated = Race.run(8, i -> {
            try {
                return i < 4
                        ? numbers(clients.get(i), "JOIN " + ROOM).contains("366")
                        : enter(apiPlayers.get(i - 4), "main").status() == 204;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(seated).filteredOn(won -> won).hasSize(3);
        assertThat(members(ann, "main")).hasSize(3);
    }

    @Test
    void anAccountHasOneRateForBothKinds() throws IOException {
        enter(ann, "main").expect(204);
        ChatClient inGame = known(ann, ONE, "Ann", ROOM);
        assertThat(numbers(inGame, Collections.nCopies(30, "PRIVMSG #GPG!1 :a").toArray(String[]::new)))
                .doesNotContain("263");
        ann.http().post("/v1/rooms/main/chat", Map.of("text", "b")).expect(429);
        assertThat(numbers(claiming(ann.id(), ONE, "Claimant", ROOM), "PRIVMSG #GPG!1 :c"))
                .isEmpty();
    }

    @Test
    void strangersOnASharedAccountDoNotUseUpEachOthersRate() throws IOException {
        game = withRooms(TestGames.withBody("""
                name: Shared
                gamespy:
                  titles: [{gamename: sharedchat, key: AdLWaZ}]
                  profiles: {sharedAccount: true}
                """));
        Player everyone = RIG.logIn(game, "Everyone");
        String[] lines = Collections.nCopies(31, "PRIVMSG " + STAGING + " :a").toArray(String[]::new);
        assertThat(numbers(known(everyone, ONE, "One", STAGING), lines)).containsExactly("263");
        assertThat(numbers(known(everyone, ONE, "Two", STAGING), lines)).containsExactly("263");
    }

    @Test
    void aClaimedRankOpensNoRoom() throws IOException {
        RIG.match.rate(game, ann.id(), new Rating(2000, 5));
        assertThat(numbers(claiming(ann.id(), ONE, "Pro"), "JOIN #GPG!2", "JOIN #GPG!3"))
                .containsExactly("473", "473");
        assertThat(numbers(user(ONE, "New"), "JOIN #GPG!2", "JOIN #GPG!3")).containsExactly("353", "366", "473");
    }

    @Test
    void aBlockHoldsAgainstTheClaim() throws IOException {
        Player bob = RIG.logIn(game, "Bob");
        RIG.block(ann, bob);
        enter(ann, "main").expect(204);
        ask(claiming(bob.id(), ONE, "Bob", ROOM), "PRIVMSG #GPG!1 :blocked");
        ask(user(TWO, "Tony", ROOM), "PRIVMSG #GPG!1 :welcome");
        assertThat(RIG.awaitEvent(ann, "room.chat").get("text").asString()).isEqualTo("welcome");
    }

    @Test
    void aMuteSilencesTheClaimantButNotTheirGame() throws IOException {
        ChatClient muted = claiming(ann.id(), ONE, "Muted", STAGING);
        ChatClient other = user(ONE, "Other", STAGING);
        // It names another profile of the account.
        sanction(
                List.of(),
                List.of(new Sanction(
                        ann.session().accountId(),
                        999_999,
                        null,
                        "rude",
                        RIG.time.instant().plusSeconds(5),
                        RIG.time.instant())));
        eventually(() -> assertThat(
                        RIG.bean(Sanctions.class).muteOf(game, ann.session().accountId()))
                .isPresent());
        assertThat(numbers(
                        muted,
                        "PRIVMSG " + STAGING + " :a",
                        "NOTICE Other :b",
                        "TOPIC " + STAGING + " :c",
                        "UTM Other :d",
                        "PRIVMSG Other :@@@NFO hello",
                        "NICK hello"))
                .containsExactly("404", "404", "404", "404", "433");
        ask(muted, "NOTICE Other :@@@NFO \\$flags$\\rX\\");
        RIG.time.advanceSeconds(5);
        ask(muted, "PRIVMSG Other :e");
        assertThat(hear(other, "PRIVMSG"))
                .containsExactly(
                        ":Muted UTM Other :d",
                        ":Muted NOTICE Other :@@@NFO \\$flags$\\rX\\",
                        ":Muted PRIVMSG Other :e");
    }

    @Test
    void bansCloseConnectionsAndRefuseNewOnes() throws IOException {
        ChatClient banned = claiming(777_777, TWO, "Banned", ROOM);
        ChatClient other = user(TWO, "Other", ROOM);
        sanction(List.of(new Sanction(5L, 777_777, null, "cheat", null, RIG.time.instant())), List.of());
        assertClosed(banned);
        assertThat(other.until("QUIT").nick()).isEqualTo("Banned");
        assertThat(connect(game, TWO)
                        .register("Again", PeerNames.user(0, 777_777))
                        .written())
                .isEqualTo("ERROR :You are banned.");
        sanction(List.of(new Sanction(null, null, "127.0.0.0/8", "spam", null, RIG.time.instant())), List.of());
        assertClosed(other);
        assertThatThrownBy(() -> connect(game, TWO)).hasMessageContaining("This address is banned: spam");
    }

    @Test
    void everyNameGivesAValidNick() {
        assertThat(Stream.of("1st", "滑板", "-", "a".repeat(31), "a b\r\n")
                        .map(name -> ChatNames.nickOf(new PlayerRef(Integer.MAX_VALUE, name))))
                .allMatch(nick -> nick.matches("[A-Za-z_][\\w-]{0,7}\\[2147483647]"));
    }

    private void sanction(List<Sanction> bans, List<Sanction> mutes) {
        SanctionList.table(RIG.bean(LiveTables.class)).put(game, SanctionList.WHOLE, SanctionList.of(bans, mutes));
    }
}
