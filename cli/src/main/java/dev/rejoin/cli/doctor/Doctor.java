package dev.rejoin.cli.doctor;

import dev.rejoin.cli.terminal.Terminal;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Walks a player's path and reports each step. To check something new, add a step to one of the two lists. */
final class Doctor {
    /** Each needs the one before, so the first failure ends the walk. */
    private static final List<Step> TO_THE_GAME = List.of(
            new Step("name", NetworkSteps::name),
            new Step("connection", NetworkSteps::connection),
            new Step("tls", NetworkSteps::tls),
            new Step("gateway", GatewaySteps::gateway),
            new Step("game", GatewaySteps::game));
    /** These fail apart, so all are tried. */
    private static final List<Step> IN_THE_GAME = List.of(
            new Step("motd", ServiceSteps::motd),
            new Step("profile", ServiceSteps::profile),
            new Step("tokens", GatewaySteps::tokens),
            new Step("lobby", ServiceSteps::lobby),
            new Step("match", ServiceSteps::match),
            new Step("stun", StunStep::stun),
            new Step("master", MasterStep::master));

    private final Surroundings surroundings;
    private final Consumer<String> report;
    private final List<String> failed = new ArrayList<>();

    Doctor(Surroundings surroundings, Consumer<String> report) {
        this.surroundings = surroundings;
        this.report = line -> report.accept(Terminal.plain(line));
    }

    /** Gives the steps that failed, each with its URL. */
    List<String> examine(URI url) {
        for (URI game : walk(url)) {
            report.accept("");
            if (!walk(game).isEmpty()) {
                record(
                        game,
                        "game",
                        Finding.fail(
                                "The gateway lists this URL, but finds no game at it.",
                                "Make the proxy pass the Host header on unchanged, and check that the name leads to this gateway."));
            }
        }
        return List.copyOf(failed);
    }

    /** Gives the games' URLs if this one is a gateway's own. */
    private List<URI> walk(URI url) {
        report.accept(url.toString());
        Walk walk = new Walk(url, surroundings);
        for (Step step : TO_THE_GAME) {
            if (take(step, walk) == Finding.Verdict.FAIL) {
                return List.of();
            }
        }
        if (walk.games.isEmpty()) {
            IN_THE_GAME.forEach(step -> take(step, walk));
            GameSpySteps.of(walk).forEach(step -> take(step, walk));
        }
        return walk.games;
    }

    private Finding.Verdict take(Step step, Walk walk) {
        Finding finding;
        try {
            finding = step.check().of(walk);
        } catch (IOException e) {
            finding = Finding.fail(
                    "No HTTP answer: " + Walk.reason(e) + ".",
                    "Check that port %d is the gateway's (--port), and whether it takes http or https. If so, look at the logs of the proxy and of Rejoin."
                            .formatted(walk.port()));
        }
        record(walk.url, step.name(), finding);
        return finding.verdict();
    }

    private void record(URI url, String step, Finding finding) {
        report.accept("  %-4s  %-17s  %s".formatted(finding.verdict(), step, finding.seen()));
        if (!finding.advice().isEmpty()) {
            report.accept(" ".repeat(27) + finding.advice());
        }
        if (finding.verdict() == Finding.Verdict.FAIL) {
            failed.add(step + " at " + url);
        }
    }
}
