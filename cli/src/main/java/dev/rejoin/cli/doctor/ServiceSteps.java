package dev.rejoin.cli.doctor;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.live.App;
import java.io.IOException;

/** Asks each service something that needs no login. */
final class ServiceSteps {
    /** The last id that a player could get. That there is no such player is as good an answer as any. */
    private static final int NOBODY = Integer.MAX_VALUE;

    private ServiceSteps() {}

    static Finding motd(Walk walk) throws IOException {
        Answer motd = walk.get("/v1/motd");
        Answer answer = motd.status() == 200 ? walk.get("/v1/availability") : motd;
        if (answer.status() != 200 || answer.text("status").isEmpty()) {
            return failure(App.MOTD, answer);
        }
        return answer.text("status").equals("available")
                ? Finding.ok("The game is available.")
                : Finding.fail(
                        ("The game takes no logins: its status is " + answer.text("status") + ". "
                                        + answer.text("message"))
                                .strip(),
                        "Make it available again with rejoin admin.");
    }

    static Finding profile(Walk walk) throws IOException {
        return lookUp(App.PROFILE, walk.get("/v1/profiles/" + NOBODY));
    }

    static Finding match(Walk walk) throws IOException {
        return lookUp(App.MATCH, walk.get("/v1/stats/" + NOBODY));
    }

    static Finding lobby(Walk walk) throws IOException {
        Answer answer = walk.get("/v1/rooms");
        return answer.status() == 200 && answer.json().isObject()
                ? Finding.ok("It answers.")
                : failure(App.LOBBY, answer);
    }

    static Finding failure(App service, Answer answer) {
        String request = answer.headers()
                .firstValue(Hop.REQUEST_ID)
                .map(id -> " (request " + id + ")")
                .orElse("");
        return Finding.fail(answer.summary() + request, advice(service, answer));
    }

    private static Finding lookUp(App service, Answer answer) {
        return answer.is(Code.NOT_FOUND)
                        || (answer.status() == 200 && answer.json().isObject())
                ? Finding.ok("It answers.")
                : failure(service, answer);
    }

    private static String advice(App service, Answer answer) {
        String name = service.id() + "-service";
        String detail = answer.text("detail");
        if (answer.is(Code.RATE_LIMITED)) {
            return "Wait, or raise rejoin.limits.open-requests-per-address. Behind a proxy, list it in rejoin.trusted-proxies, or all players count as one address.";
        }
        if (answer.is(Code.FORBIDDEN)) {
            return detail.contains("rejoin.secret")
                    ? "Give the gateway and " + name + " the same rejoin.secret."
                    : "If this address is banned, lift that with rejoin admin.";
        }
        if (detail.contains("no file for the game")) {
            return "Give " + name + " the same game files as the gateway (rejoin.games).";
        }
        if (answer.is(Code.UNAVAILABLE)) {
            if (detail.contains("database")) {
                return "Check that PostgreSQL runs, and rejoin.db.url, rejoin.db.username and rejoin.db.password of "
                        + name + ". Its log has the cause.";
            }
            if (detail.contains("backplane")) {
                return "Check that Valkey or Redis runs, and rejoin.redis.url of the gateway and " + name + ".";
            }
            return "Start " + name + ", and check rejoin.services." + service.id()
                    + " and rejoin.secret on the gateway.";
        }
        return answer.text("code").isEmpty()
                ? "This answer is not Rejoin's. The proxy must pass every path to the gateway, and leave error pages as they are."
                : "Look for the request's id in the logs of the gateway and " + name + ".";
    }
}
