package dev.rejoin.profile.report;

import static dev.rejoin.profile.Deployment.RIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rejoin.contracts.announce.Announcement;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.Deployment;
import dev.rejoin.profile.Login;
import dev.rejoin.profile.Member;
import dev.rejoin.testkit.Reply;
import dev.rejoin.testkit.TestGames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ReportLimitsTest {
    private final Game game = RIG.add(TestGames.likeThug2());
    private final Login ann = Member.signUp(game, "Ann").logIn();
    private final Member troll = Member.signUp(game, "Troll");

    @Test
    void repeatsCountAgainstTheRateAndMakeOneReport() {
        for (int i = 0; i < 10; i++) {
            report().expect(204);
        }

        report().expectProblem(429, "rate-limited", "reports-per-account");
        assertThat(Deployment.query(game, "SELECT reason FROM profile.report")).hasSize(1);
    }

    @Test
    void aReportIsDeletedAfterThirtyDays() {
        report().expect(204);
        ReportExpiry expiry =
                new ReportExpiry(RIG.catalogue, RIG.bean(GameDatabase.class), RIG.bean(ReportStore.class), RIG.time);
        Deployment.execute(
                game, "UPDATE profile.report SET created_at = created_at - interval '720 hours' + interval '1 second'");
        expiry.sweep(game);
        assertThat(Deployment.query(game, "SELECT reason FROM profile.report")).hasSize(1);
        long writes = RIG.bean(GameDatabase.class).writesTo(game);
        expiry.sweep(game);
        assertThat(RIG.bean(GameDatabase.class).writesTo(game))
                .as("nothing can be due")
                .isEqualTo(writes);

        RIG.time.skip(Duration.ofSeconds(1));

        assertThat(RIG.admin().get("/actuator/reports/" + game.id()).items()).isEmpty();
        expiry.sweep(game);
        assertThat(Deployment.query(game, "SELECT reason FROM profile.report")).isEmpty();
    }

    @Test
    void aPostNamesOnlyTheTargetAndNoRoleHolder() {
        List<String> posted = new CopyOnWriteArrayList<>();
        Member moderator = Member.signUp(game, "Mod");
        RIG.admin()
                .post("/actuator/roles/" + game.id(), Map.of("profile", moderator.id(), "role", "moderator"))
                .expect(200);
        Subscription listening = RIG.backplane.topics().subscribe("announcements", posted::add);
        try {
            ann.http()
                    .post("/v1/reports", Map.of("profile", moderator.id(), "reason", "Rude"))
                    .expect(204);
            report().expect(204);
            await().until(() -> !posted.isEmpty());
        } finally {
            listening.stop();
        }

        Announcement post = Json.read(posted.get(0), Announcement.class);
        assertThat(post.kind()).isEqualTo(Announcement.Kind.REPORTS);
        assertThat(post.values()).containsExactly("2", "Troll");
    }

    @Test
    void noPostNamesAGuestAtTheAddressOfARoleHoldersServer() {
        Game quake =
                RIG.add(TestGames.withBody(TestGames.shippedFile("quakeworld").replaceFirst("(?m)^id: .*$", "")));
        Member moderator = Member.signUp(quake, "Mod");
        RIG.admin()
                .post("/actuator/roles/" + quake.id(), Map.of("profile", moderator.id(), "role", "moderator"))
                .expect(200);
        moderator
                .logIn()
                .http()
                .with(InternalHeaders.ORIGIN, "https://rejoin.example.org")
                .post("/v1/server-keys", Map.of("address", "192.0.2.7:27500"))
                .expect(201);
        Login reporter = Member.signUp(quake, "Ann").logIn();
        List<String> posted = new CopyOnWriteArrayList<>();
        Subscription listening = RIG.backplane.topics().subscribe("announcements", posted::add);
        try {
            for (String host : List.of("7", "8")) {
                ChatLine.Author guest = new ChatLine.Author(null, "Guest" + host, "192.0.2." + host, host);
                RIG.bean(RecentChat.class)
                        .add(new ChatLine(host, quake.id(), RIG.time.instant(), "main", false, guest, null, "Hi"));
                reporter.http()
                        .post("/v1/reports", Map.of("guest", guest.name(), "reason", "Rude"))
                        .expect(204);
            }
            await().until(() -> !posted.isEmpty());
        } finally {
            listening.stop();
        }

        assertThat(Json.read(posted.get(0), Announcement.class).values()).containsExactly("2", "Guest8");
    }

    private Reply report() {
        return ann.http().post("/v1/reports", Map.of("profile", troll.id(), "reason", "Rude"));
    }
}
