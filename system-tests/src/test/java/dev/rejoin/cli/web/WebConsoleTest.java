package dev.rejoin.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.cli.Deployment;
import dev.rejoin.cli.HttpPlayer;
import dev.rejoin.cli.RetailPrograms;
import dev.rejoin.testkit.Http;
import dev.rejoin.testkit.Reply;
import dev.rejoin.wire.gamespy.chat.ChatClient;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The rounds of a moderator and of an admin, by keyboard and on a phone's screen. */
class WebConsoleTest {
    private static final String INSULT = "<img src=x> you all stink";

    private static BrowserTab tab;

    private final String game = Deployment.newGame();
    private final String site = siteOf(game);
    private final HttpPlayer ann = signUp("Ann", "198.51.100.7");
    private final HttpPlayer troll = signUp("<b>Troll", "203.0.113.9");
    private final HttpPlayer twin = signUp("Twin", "203.0.113.9");
    private final String server = troll.http()
            .post("/v1/servers", Map.of("name", "Rude words", "map", "Boston", "port", 5150, "maxPlayers", 8))
            .expect(201)
            .get("id")
            .asString();

    @BeforeAll
    static void openBrowser() {
        tab = new BrowserTab();
        tab.screen(360, 1200, "dark");
    }

    @AfterAll
    static void closeBrowser() {
        if (tab != null) {
            tab.close();
        }
    }

    @AfterEach
    void nothingBrokeOrWasBlocked() {
        assertThat(tab.consoleErrors()).isEmpty();
    }

    @Test
    void aPlayerReportsAndAModeratorWorksThroughTheQueue() throws IOException {
        troll.play(twin, "load_BO", 9_000_000, 1);
        troll.http().put("/v1/rooms/europe/members/me").expect(204);
        logIn("rooms/europe").seesNo("Console").press("Enter").sees("Nothing has been said");
        say().expect(204);
        tab.sees(INSULT);
        fits();
        tab.press("Report").sees("Report <b>Troll?").type("What is wrong", "Insults\n");
        tab.sees("have your report").focuses(".chat button");
        tab.open(site + "servers/" + server).sees("Rude words").press("Report").sees("any messages between");
        tab.type("What is wrong", "Its name\n");
        tab.seesNo("What is wrong")
                .open(site + "boards?board=score&level=0x2a179957")
                .sees("9,000,000");
        fits();
        tab.press("Report").sees("any messages between");
        tab.type("What is wrong", "Impossible\n").seesNo("What is wrong");
        tab.isTrue("!performance.getEntriesByType('resource').some(({name}) => name.includes('/web/console/'))");
        tab.open(site + "console").sees("This is for moderators");

        ann.granted(game, "moderator");
        tab.reload().sees("<b>Troll", "Insults", "Rude words", "Its name", "9,000,000", "Impossible");
        tab.isTrue("document.querySelector('[href=\"#/console\"]').dataset.waiting === '3'");
        tab.press("1 line of chat").sees(INSULT).screenshot("console-reports");
        fits();
        tab.press("Mute").type("Reason", "Never mind" + Keys.ESCAPE).focuses("li button");
        say().expect(204);
        tab.press("Mute").choose("How long", "A week").type("Reason", " \n");
        tab.sees("The reason must").focuses("dialog input");
        fits();
        tab.type("Reason", "Be kind\n").sees("is muted");
        say().expectProblem(403, "muted");
        tab.press("Uphold").type("Note", "Muted\n").seesNo("Insults").focuses("li");
        tab.press("Delist").type("Reason", "Rude\n").sees("Rude words is delisted");
        tab.press("Void").type("Reason", "Cheat\n").sees("The match is voided");

        tab.press("<b>Troll").sees("Muted", "Be kind", "203.0.113.9", "upheld by Ann", "Ann muted", "Twin", "voided");
        fits();
        tab.press("Lift the mute").type("Reason", "Said sorry\n").sees("lifted the mute of", "Said sorry");
        say().expect(204);

        Deployment.admin()
                .post("/actuator/mutes/" + game, Map.of("profile", ann.id(), "reason", "Rest"))
                .expect(200);
        tab.open(site + "console/online").sees("cannot act as moderator now", "while your account is muted");
        fits();
    }

    @Test
    void anAdminDealsWithPlayersAndGuestsAndRunsTheGame() throws IOException {
        ann.granted(game, "admin");
        troll.play(twin, "load_BO", 900, 1);
        twin.http().put("/v1/storage/me/tag.png?public=true", "Rude").expect(200);
        try (ChatClient guest = RetailPrograms.chat(RetailPrograms.chatSocket("127.0.0.5"), game)) {
            guest.register("Spammer", PeerNames.user(1, 0));
            logIn("console/online").sees("Spammer guest GameSpy chat · 127.0.0.5");
            fits();
            tab.type("Name or address", "spam").seesNo("Twin").press("Kick").type("Reason", "Spam\n");
            assertThat(guest.until("ERROR").text()).contains("out of chat");
        }
        tab.press("Accounts").sees("Twin", "<b>Troll", "Ann admin");
        fits();
        tab.press("203.0.113.9").sees("logged in there", "Twin");
        fits();
        tab.press("Twin").press("Rename").type("Reason", "Alias\n").sees("Player3", "Former names", "Twin");
        tab.press("Delete").type("Reason", "Lewd\n").sees("The item is deleted");
        tab.press("Kick").type("Reason", "Cool off\n").sees("is logged out");
        twin.http().get("/v1/profiles/me").expectProblem(401, "no-session");
        tab.press("Listed servers").sees("Rude words", "<b>Troll");
        fits();
        tab.press("Matches").sees("<b>Troll scored 900");
        fits();
        tab.press("Bans and mutes").press("Ban an address").type("Address", "203.0.113.0/24");
        tab.type("Reason", "Evasion\n").sees("203.0.113.0/24", "Evasion", "Lift the ban");
        fits();
        tab.press("Lift the ban").type("Reason", "Too wide\n").sees("No ban is in force");
        tab.press("Activity").sees("most players at once in each day", "most servers");
        fits();

        tab.press("Game").type("Text", "Cup on Friday").press("Save").sees("is saved");
        tab.press("Send a notice").type("Notice", "Back soon\n").sees("The notice is sent");
        assertThat(ann.awaitEvent("notice").get("text").asString()).isEqualTo("Back soon");
        tab.press("Start maintenance").type("Reason", "New disk\n").sees("Down for maintenance. New disk");
        fits();
        tab.press("Open the game").seesNo("Down for maintenance");
        tab.press("Audit log").sees("New disk", "Back soon", "Too wide", "Ann banned 203.0.113.0/24");
        tab.sees("Ann kicked Player3", "Cool off", "Lewd", "Alias", "Spammer");
        fits();
        tab.press("Home").sees("Right now", "Cup on Friday");
    }

    @Test
    void aKickUnderOnlineEndsOneSessionAndAnIpv6BanCoversItsSubscriber() {
        ann.granted(game, "moderator");
        HttpPlayer companion = HttpPlayer.logIn(Deployment.visitor(game), twin.id(), "companion");
        companion.http().get("/v1/events?wait=0").expect(200);

        logIn("console/online").type("Name or address", "twin").seesNo("Troll");
        tab.press("Kick").type("Reason", "Once\n").sees("That session of Twin");
        assertThat(List.of(twin, companion))
                .extracting(session -> session.http().get("/v1/profiles/me").status())
                .containsExactlyInAnyOrder(200, 401);

        tab.open(site + "console/address/2001:db8::5").sees("logged in there");
        tab.press("Ban").type("Reason", "Floods\n").sees("/64 is banned");
        Deployment.visitor(game)
                .with("X-Forwarded-For", "2001:db8::6")
                .get("/v1/motd")
                .expect(403);
    }

    @Test
    void aModeratorVoidsFragsInAGameWithoutQuakeWorldsMaster() {
        String arena = Deployment.newGame(
                id -> "id: " + id
                        + "\nname: Arena\nrating: {scheme: frags, ranks: [{name: Private, from: 0}, {name: Major, from: 9}]}\n");
        Http visitor = Deployment.visitor(arena);
        HttpPlayer host = HttpPlayer.signUp(visitor, "Ann").granted(arena, "moderator");
        HttpPlayer cheat = HttpPlayer.signUp(visitor, "Cheat");
        Deployment.admin()
                .post("/actuator/profiles/" + arena + "/" + host.id(), Map.of("protected", Map.of("trusted", "true")))
                .expect(200);
        String pit = "/v1/servers/"
                + host.http()
                        .post("/v1/servers", Map.of("name", "Pit", "port", 27_500, "maxPlayers", 8))
                        .expect(201)
                        .get("id")
                        .asString();
        String join = cheat.http()
                .post(pit + "/joins", Map.of())
                .expect(202)
                .get("id")
                .asString();
        host.http().put("/v1/joins/" + join + "/answer", Map.of("accept", true)).expect(204);
        host.http()
                .patch(pit, Map.of("sequence", 1, "frags", List.of(Map.of("killer", cheat.id(), "victim", host.id()))))
                .expect(200);

        logIn(arena, host, "console/player/" + cheat.id()).press("Void all frags");
        tab.type("Reason", "Aimbot\n").sees("Frags voided: 1, which had earned a rating of 100");
        tab.sees("Ann voided frags of Cheat", "Aimbot");
        assertThat(visitor.get("/v1/stats/" + cheat.id())
                        .expect(200)
                        .get("rating")
                        .asInt())
                .isZero();
    }

    private HttpPlayer signUp(String name, String address) {
        return HttpPlayer.signUp(Deployment.visitor(game).with("X-Forwarded-For", address), name);
    }

    private Reply say() {
        return troll.http().post("/v1/rooms/europe/chat", Map.of("text", INSULT));
    }

    private BrowserTab logIn(String view) {
        return logIn(game, ann, view);
    }

    private static BrowserTab logIn(String game, HttpPlayer ann, String view) {
        return tab.open(siteOf(game) + "account?from=/" + view)
                .type("Email or player", "" + ann.id())
                .type("Password", HttpPlayer.PASSWORD + "\n")
                .isTrue("location.hash === '#/" + view + "'")
                .sees("Ann");
    }

    private static String siteOf(String game) {
        return Deployment.instance().url() + "/g/" + game + "/#/";
    }

    private static void fits() {
        tab.isTrue("document.documentElement.scrollWidth <= innerWidth");
    }
}
