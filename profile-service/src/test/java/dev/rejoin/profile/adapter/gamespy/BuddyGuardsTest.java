package dev.rejoin.profile.adapter.gamespy;

import static dev.rejoin.profile.Deployment.GAME;
import static dev.rejoin.profile.Deployment.RIG;
import static dev.rejoin.profile.RetailClients.befriend;
import static dev.rejoin.profile.RetailClients.later;
import static dev.rejoin.profile.RetailClients.of2003;
import static dev.rejoin.profile.RetailClients.withQuirks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.ProfileQuirks;
import dev.rejoin.contracts.session.Event;
import dev.rejoin.platform.live.EventSender;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.profile.RetailClients;
import dev.rejoin.profile.RetailClients.Skater;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.BuddyMessage;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What another player controls reaches a title only in a form that it can take. */
class BuddyGuardsTest {
    private static final Game FRAGILE = withQuirks("playingLocation: 'v2:{number}:{number}:{text}', statusLength: 31,"
            + " locationLength: 40, senderLength: 15, messageLength: 63, maxBuddies: 2");

    @RegisterExtension
    final RetailClients retail = new RetailClients();

    @Test
    void playingIsPassedOnOnlyWithALocationOfTheTitlesForm() throws IOException {
        Skater ann = retail.online(FRAGILE, "Ann", of2003(FRAGILE));
        Skater bob = retail.online(FRAGILE, "Bob", later(FRAGILE));
        befriend(ann, bob);
        BuddyStatus hosting = new BuddyStatus(2, "Hosting", "v2:-1062731519:5150:Park (US: East)");
        bob.gp().setStatus(hosting);
        assertThat(ann.statusOf(bob.id())).isEqualTo(hosting);
        for (String location : List.of("", "v2", "v2:1:2", "v2:::x", "v2:1:x:y", "v1:1:2:x")) {
            bob.gp().setStatus(new BuddyStatus(2, "Hosting", location));
            assertThat(ann.statusOf(bob.id())).isEqualTo(new BuddyStatus(1, "Hosting", location));
        }
        bob.gp().setStatus(new BuddyStatus(99, "%n\t" + "s".repeat(300), "l".repeat(300)));
        assertThat(ann.statusOf(bob.id())).isEqualTo(new BuddyStatus(1, "?n " + "s".repeat(28), "l".repeat(40)));
    }

    @Test
    void withoutAStatedFormAnyLocationIsPassedOn() throws IOException {
        Skater ann = retail.online("Ann");
        Skater bob = retail.online("Bob");
        befriend(ann, bob);
        bob.gp().setStatus(new BuddyStatus(2, "Hosting", "1:2:3:x"));
        assertThat(ann.statusOf(bob.id())).isEqualTo(new BuddyStatus(2, "Hosting", "1:2:3:x"));
        assertThat(withQuirks("playingLocation: '{text}'").gamespy().profiles().isPlayingLocation(""))
                .isTrue();
        assertThatThrownBy(() -> withQuirks("playingLocation: '{text}:{port}'"))
                .hasMessageContaining("'playingLocation' must be a form such as");
    }

    @Test
    void aFriendOnHttpCannotOverrunTheGame() throws IOException {
        Skater ann = retail.online(FRAGILE, "Ann", of2003(FRAGILE));
        Login eve = Member.signUp(FRAGILE, "Eve with a very long name").logIn();
        befriendByHttp(eve, ann);
        eve.http().put("/v1/presence", Map.of("status", "playing")).expect(204);
        assertThat(ann.statusOf(eve.id())).isEqualTo(new BuddyStatus(1, "Playing", ""));
        for (String text : List.of("\n" + "x".repeat(70), "Skater\nHi")) {
            eve.http()
                    .post("/v1/messages", Map.of("to", ann.id(), "text", text))
                    .expect(201);
        }
        for (String part : List.of("Eve with a very\n " + "x".repeat(62), "Eve with a very\nxxxxxxxx", "Skater\nHi")) {
            assertThat(ann.gp().awaitFrom(eve.id(), BuddyMessage.TEXT)).isEqualTo(part);
        }
    }

    @Test
    void strangersWhoComeAndGoCannotFillTheGamesMemory() throws IOException {
        Skater ann = retail.online(FRAGILE, "Ann", of2003(FRAGILE));
        Login gone = Member.signUp(FRAGILE, "Gone").logIn();
        befriendByHttp(gone, ann);
        befriendByHttp(Member.signUp(FRAGILE, "Stays").logIn(), ann);
        gone.http().delete("/v1/friends/" + ann.id()).expect(204);
        ann.awaitStatus(gone.id(), BuddyStatus.GONE);
        Login third = Member.signUp(FRAGILE, "Third").logIn();
        third.http().put("/v1/friends/" + ann.id()).expect(200);

        Skater chosen = retail.online(FRAGILE, "Chosen", later(FRAGILE));
        befriend(ann, chosen);
        assertThat(ann.gp().unread()).noneMatch(message -> message.integer("f").orElse(0) == third.id());

        ann.gp().send(BackslashPairs.of("delbuddy", "").with("delprofileid", gone.id()));
        ann.gp().send(BackslashPairs.of("delbuddy", "").with("delprofileid", chosen.id()));
        assertThat(ann.gp().awaitFrom(third.id(), BuddyMessage.REQUEST)).contains("|signed|");
    }

    @Test
    void aNoticeComesFromAProfileThatGamesCanLookUp() throws IOException {
        Map<Game, String> expected = Map.of(GAME, "Back at\nnine", FRAGILE, "Server notice\nBack at nine");
        for (Map.Entry<Game, String> game : expected.entrySet()) {
            Skater ann = retail.online(game.getKey(), "Ann", later(game.getKey()));
            RIG.bean(EventSender.class)
                    .toPlayers(
                            game.getKey(), List.of(ann.id()), Event.of("notice").with("text", "Back at\nnine"));
            assertThat(ann.gp().awaitFrom(Integer.MAX_VALUE, BuddyMessage.TEXT)).isEqualTo(game.getValue());
            assertThat(ann.gp().profile(Integer.MAX_VALUE).get("nick")).contains("Server notice");
        }
    }

    @Test
    void everyTextFitsTheBuffersAndLosesNoWord() {
        ProfileQuirks quirks = FRAGILE.gamespy().profiles();
        List<String> pieces = List.of("\n", " ", "\r\n", "word", "é", "x".repeat(70), " ".repeat(70));
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            String text = random.ints(random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            assertThat(TextMessages.fromFriend(quirks, 1, "n".repeat(31), text))
                    .allMatch(part -> part.text().matches("[^\n]{1,15}\n[^\n]{1,63}"));
            assertThat(TextMessages.notice(quirks, text).stream()
                            .map(part ->
                                    part.text().replace("Server notice\n", "").replace(" ", ""))
                            .collect(Collectors.joining()))
                    .isEqualTo(text.replaceAll("\\s", ""));
        }
    }

    @Test
    void aBirthdayThatIsNoDateIsLeftOut() throws IOException {
        Skater ann = retail.online("Ann");
        Map<Integer, Boolean> shown = Map.of(
                0x0a0707d0, true, 0x000007d0, true, 0x1e0207d0, false, 0x010d07d0, false, 0x01010001, false, -1, false);
        for (Map.Entry<Integer, Boolean> date : shown.entrySet()) {
            ann.gp().send(BackslashPairs.of("updatepro", "").with("birthday", date.getKey()));
            assertThat(ann.gp().profile(ann.id()).get("birthday").isPresent()).isEqualTo(date.getValue());
        }
    }

    private static void befriendByHttp(Login asker, Skater skater) throws IOException {
        asker.http().put("/v1/friends/" + skater.id()).expect(200);
        skater.gp().awaitFrom(asker.id(), BuddyMessage.REQUEST);
        skater.gp().authorise(asker.id());
        assertThat(skater.statusOf(asker.id()).code()).isEqualTo(BuddyStatus.ONLINE);
    }
}
