package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.InternalHeaders;
import java.io.IOException;

/** Asks each service something that needs no login. */
final class ServiceSteps {
    /** The last id that a player could get. That there is no such player is as good an answer as any. */
    private static final int NOBODY = Integer.MAX_VALUE;

    private ServiceSteps() {}

    static Finding motd(Examination examination) throws IOException {
        HttpAnswer motd = examination.get("/v1/motd");
        HttpAnswer answer = motd.status() == 200 ? examination.get("/v1/availability") : motd;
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

    static Finding profile(Examination examination) throws IOException {
        return lookUp(App.PROFILE, examination.get("/v1/profiles/" + NOBODY));
    }

    static Finding match(Examination examination) throws IOException {
        return lookUp(App.MATCH, examination.get("/v1/stats/" + NOBODY));
    }

    static Finding lobby(Examination examination) throws IOException {
        HttpAnswer answer = examination.get("/v1/rooms");
        return answer.status() == 200 && answer.json().isObject()
                ? Finding.ok("It answers.")
                : failure(App.LOBBY, answer);
    }

    static Finding failure(App service, HttpAnswer answer) {
        String request = answer.headers()
                .firstValue(InternalHeaders.REQUEST_ID)
                .map(id -> " (request " + id + ")")
                .orElse("");
        return Finding.fail(answer.summary() + request, advice(service, answer));
    }

    private static Finding lookUp(App service, HttpAnswer answer) {
        return answer.is(ErrorCode.NOT_FOUND)
                        || (answer.status() == 200 && answer.json().isObject())
                ? Finding.ok("It answers.")
                : failure(service, answer);
    }

    private static String advice(App service, HttpAnswer answer) {
        String name = service.id() + "-service";
        String detail = answer.text("detail");
        if (answer.is(ErrorCode.RATE_LIMITED)) {
            return "Wait, or raise rejoin.limits.open-requests-per-address. Behind a proxy, list it in rejoin.trusted-proxies, or all players count as one address.";
        }
        if (answer.is(ErrorCode.FORBIDDEN)) {
            return detail.contains("rejoin.secret")
                    ? "Give the gateway and " + name + " the same rejoin.secret."
                    : "If this address is banned, lift that with rejoin admin.";
        }
        if (detail.contains("no file for the game")) {
            return "Give " + name + " the same game files as the gateway (rejoin.games).";
        }
        if (answer.is(ErrorCode.UNAVAILABLE)) {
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
