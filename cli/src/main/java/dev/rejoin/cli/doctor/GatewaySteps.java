package dev.rejoin.cli.doctor;

import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.internal.App;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Whether a gateway answers, and knows the game. */
final class GatewaySteps {
    /** The gateway refuses this itself, after it has looked for the game, so the answer depends on no service. */
    private static final String PROBE = "/v1/events?wait=0";

    private static final int MOST_GAMES = 20;

    private GatewaySteps() {}

    static Finding gateway(Examination examination) throws IOException {
        HttpAnswer answer = examination.get(PROBE);
        if (answer.is(ErrorCode.NO_SESSION) || answer.is(ErrorCode.UNKNOWN_GAME)) {
            return Finding.ok("Rejoin answers.");
        }
        if (answer.is(ErrorCode.NOT_FOUND)) {
            return Finding.fail(answer.summary(), "Give only the base URL: no path, or /g/GAME.");
        }
        if (answer.is(ErrorCode.FORBIDDEN)) {
            return Finding.fail(
                    answer.summary(),
                    "Point the URL or the proxy at the gateway's port (--port), not at a service's. If this address is banned, lift that with rejoin admin.");
        }
        if (answer.status() / 100 == 3) {
            return Finding.fail(
                    "It redirects to " + answer.headers().firstValue("Location").orElse("nowhere") + ".",
                    "Games follow no redirects. Give players the final URL, or remove the redirect from the proxy.");
        }
        if (answer.status() >= 502 && answer.status() <= 504) {
            return Finding.fail(
                    "A proxy answers " + answer.summary() + ".",
                    "Start Rejoin, and point the proxy's upstream at the gateway's port (--port).");
        }
        return Finding.fail(
                "What answers is not Rejoin's gateway: " + answer.summary() + ".",
                "Check the port (--port) and whether it takes http or https. A proxy must pass every path of this name to the gateway.");
    }

    static Finding game(Examination examination) throws IOException {
        HttpAnswer answer = examination.get(PROBE);
        if (!answer.is(ErrorCode.UNKNOWN_GAME)) {
            return Finding.ok("The gateway knows it.");
        }
        if (!examination.url.getRawPath().isEmpty() || examination.host().endsWith(".localhost")) {
            return Finding.fail(
                    answer.text("detail"),
                    "Check the URL against the 'id' in the game's file, and that the file is in the games folder (--games). 'rejoin check FOLDER' finds a mistake that keeps it out.");
        }
        return listGames(examination);
    }

    /** The gateway passes a token on unless a proxy drops it. One that nobody has is looked up, and nothing more. */
    static Finding tokens(Examination examination) throws IOException {
        HttpAnswer with = examination.get(PROBE, "Authorization", "Bearer doctor");
        if (!with.is(ErrorCode.NO_SESSION)) {
            return ServiceSteps.failure(App.PROFILE, with);
        }
        return with.text("detail").equals(examination.get(PROBE).text("detail"))
                ? Finding.fail(
                        "The Authorization header does not reach the gateway.", "Make the proxy pass that header on.")
                : Finding.ok("They reach the gateway, which can look them up.");
    }

    private static Finding listGames(Examination examination) throws IOException {
        HttpAnswer list = examination.get("/v1/games?limit=" + MOST_GAMES);
        if (list.status() != 200) {
            return ServiceSteps.failure(App.MOTD, list);
        }
        String addName = "Add " + examination.host()
                + " to 'hostnames' in the game's file. A proxy must pass the Host header on unchanged.";
        List<URI> urls = new ArrayList<>();
        boolean more = list.json().path("next").isString();
        for (JsonNode game : list.json().path("items")) {
            boolean imported = game.path("imported").asBoolean(false);
            // Idle imports come last, and there may be thousands. One is checked only if there is nothing else.
            if (imported && game.path("playersOnline").asInt(0) == 0 && !urls.isEmpty()) {
                more = true;
                break;
            }
            String listed = game.path("url").asString("");
            URI url = GameUrl.asBase(listed).orElse(null);
            if (url == null || (isLocal(url.getHost()) && !isLocal(examination.host()))) {
                return Finding.fail(
                        "The gateway tells players to use " + InputChecks.quote(listed) + ".",
                        "Make the proxy pass the Host header on unchanged (nginx: proxy_set_header Host $http_host).");
            }
            if (examination.isSecure() && !url.getScheme().equalsIgnoreCase("https")) {
                return Finding.fail(
                        "The gateway tells players to use " + url + ", without TLS.",
                        "Make the proxy send X-Forwarded-Proto, and list its address in rejoin.trusted-proxies.");
            }
            if (!imported
                    && examination.host().startsWith(game.path("id").asString("") + ".")
                    && IpAddresses.parseIp(examination.host()).isEmpty()) {
                return Finding.fail("No game has the hostname " + examination.host() + ".", addName);
            }
            urls.add(url);
        }
        if (urls.isEmpty()) {
            return Finding.fail(
                    "The gateway serves no game.",
                    "Put a game file into the games folder (--games). 'rejoin check FOLDER' finds a mistake that keeps one out.");
        }
        examination.games.addAll(urls);
        String others = more
                ? " There are more games than are checked here. To check one: rejoin doctor " + examination.url
                        + "/g/ID"
                : "";
        return isLocal(examination.host())
                        || IpAddresses.parseIp(examination.host()).isPresent()
                ? Finding.ok("This is the gateway's own address. Games: " + urls.size() + "." + others)
                : Finding.warn(
                        "No game has this hostname, so each game is checked at its own URL." + others,
                        "If players are to use this one: " + addName);
    }

    private static boolean isLocal(String host) {
        return host.matches("(?i)(.*\\.)?localhost\\.?")
                || IpAddresses.parseIp(host.replaceAll("[\\[\\]]", ""))
                        .filter(InetAddress::isLoopbackAddress)
                        .isPresent();
    }
}
