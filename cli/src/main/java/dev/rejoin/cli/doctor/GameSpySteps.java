package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.contracts.internal.WellKnownPort;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A step for each GameSpy port that the game's titles use, at the address by which the gateway was reached. */
final class GameSpySteps {
    private static final Pattern GAMENAME = Pattern.compile("([\\w:-]+)\\.available\\.gamespy\\.com");

    private static final int MAX_TITLES = 32;

    private GameSpySteps() {}

    /** None for a game without titles, or one that cannot be asked, which other steps report. */
    static List<DoctorStep> of(Examination examination) {
        JsonNode game;
        try {
            game = examination.get("/v1/game").json();
        } catch (IOException e) {
            return List.of();
        }
        List<ProbingTitle> titles = game.path("gamespyHostnames")
                .valueStream()
                .map(name -> GAMENAME.matcher(name.asString("")))
                .filter(Matcher::matches)
                .limit(MAX_TITLES)
                .map(name -> ProbingTitle.named(name.group(1)))
                .toList();
        List<DoctorStep> steps = new ArrayList<>();
        titles.stream()
                .flatMap(title -> BuiltInGames.byGamename(title.gamename()).stream())
                .map(builtIn -> builtIn.game().gamespy())
                .filter(known -> !known.files().isEmpty())
                .findFirst()
                .ifPresent(known ->
                        steps.add(overIpv4("gamespy-web", (examined, ip) -> WebFilesStep.check(examined, ip, known))));
        for (WellKnownPort port : WellKnownPort.values()) {
            List<ProbingTitle> users =
                    titles.stream().filter(title -> title.uses(port)).toList();
            int number = game.path("ports").path(port.id()).asInt(0);
            if (!users.isEmpty()) {
                steps.add(overIpv4(port.id(), (examined, ip) -> check(examined, ip, port, number, users)));
            }
        }
        int dns = game.path("ports").path(WellKnownPort.DNS.id()).asInt(0);
        if (!titles.isEmpty() && dns > 0 && IpAddresses.isPort(dns)) {
            steps.add(overIpv4(
                    "dns",
                    (examined, ip) ->
                            DnsStep.check(examined.probe(ip, dns), titles.get(0).gamename())));
        }
        return steps;
    }

    private static DoctorStep overIpv4(String name, BiFunction<Examination, InetAddress, Finding> check) {
        return new DoctorStep(
                name,
                examination -> examination.addresses.stream()
                        .filter(Inet4Address.class::isInstance)
                        .findFirst()
                        .map(ip -> check.apply(examination, ip))
                        .orElseGet(() -> Finding.warn(
                                "GameSpy games know only IPv4, and " + examination.host() + " has no such address.",
                                "Give the name an A record, or run the doctor with the IPv4 address.")));
    }

    /** Titles that get the same answer share a sentence, and the first failure stands alone. */
    private static Optional<Finding> askForEach(SocketProbe probe, WellKnownPort port, List<ProbingTitle> titles)
            throws IOException {
        Set<String> seen = new LinkedHashSet<>();
        for (ProbingTitle title : titles) {
            Optional<Finding> found = GameSpyProbes.ask(port, probe, title);
            if (found.isEmpty() || found.get().verdict() != Finding.Verdict.OK) {
                return found;
            }
            seen.add(found.get().seen());
        }
        return Optional.of(Finding.ok(String.join(" It ", seen)));
    }

    private static Finding check(
            Examination examination, InetAddress ip, WellKnownPort port, int number, List<ProbingTitle> titles) {
        String service = port.owner().id() + "-service";
        if (number < 1 || number > 0xffff) {
            return Finding.warn(
                    "The game names no such port.",
                    "Unless " + port.setting() + " is meant to be off, start " + service + " with it on.");
        }
        String place = port.transport() + " " + IpAddresses.format(ip, number) + " ";
        Finding found;
        try {
            found = askForEach(examination.probe(ip, number), port, titles)
                    .orElseGet(() -> Finding.fail(
                            "answers in another protocol.",
                            "Forward the port to " + service + ", and stop any other program that has it."));
        } catch (IOException e) {
            found = Finding.fail(
                    "does not answer: " + Examination.reason(e) + ".",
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
