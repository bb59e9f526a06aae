package dev.rejoin.cli.doctor;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.net.Port;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A step for each GameSpy port, at the address by which the gateway was reached. */
final class GameSpySteps {
    private static final Pattern GAMENAME = Pattern.compile("([\\w-]+)\\.available\\.gamespy\\.com");

    private GameSpySteps() {}

    /** None for a game without titles, or one that cannot be asked, which other steps report. */
    static List<Step> of(Walk walk) {
        JsonNode game;
        try {
            game = walk.get("/v1/game").json();
        } catch (IOException e) {
            return List.of();
        }
        return game.path("gamespyHostnames")
                .valueStream()
                .map(name -> GAMENAME.matcher(name.asString("")))
                .filter(Matcher::matches)
                .limit(1)
                .flatMap(name -> Stream.of(Port.values())
                        .filter(GameSpyQuestions.BY_PORT::containsKey)
                        .map(port -> new Step(
                                port.id(),
                                walking -> check(
                                        walking,
                                        port,
                                        game.path("ports").path(port.id()).asInt(0),
                                        name.group(1)))))
                .toList();
    }

    private static Finding check(Walk walk, Port port, int number, String gamename) {
        String service = port.owner().id() + "-service";
        if (number < 1 || number > 0xffff) {
            return Finding.warn(
                    "The game names no such port.",
                    "Unless " + port.setting() + " is meant to be off, start " + service + " with it on.");
        }
        InetAddress ip = walk.addresses.stream()
                .filter(Inet4Address.class::isInstance)
                .findFirst()
                .orElse(null);
        if (ip == null) {
            return Finding.warn(
                    "GameSpy games know only IPv4, and " + walk.host() + " has no such address.",
                    "Give the name an A record, or run the doctor with the IPv4 address.");
        }
        String place = port.transport() + " " + Addresses.format(ip, number) + " ";
        Finding found;
        try {
            found = requireNonNull(GameSpyQuestions.BY_PORT.get(port))
                    .ask(new Probe(new InetSocketAddress(ip, number), walk.surroundings.timeout()), gamename)
                    .orElseGet(() -> Finding.fail(
                            "answers in another protocol.",
                            "Forward the port to " + service + ", and stop any other program that has it."));
        } catch (IOException e) {
            found = Finding.fail(
                    "does not answer: " + Walk.reason(e) + ".",
                    "Open %s %d (%s) and forward it to %s. Other machines need --bind 0.0.0.0."
                            .formatted(port.transport(), number, port.setting(), service));
        }
        return found.verdict() == Finding.Verdict.OK && number != port.byDefault()
                ? Finding.warn(
                        place + found.seen(),
                        "Games ask only at %d. Forward that port to this one, or set %s to it."
                                .formatted(port.byDefault(), port.setting()))
                : new Finding(found.verdict(), place + found.seen(), found.advice());
    }
}
