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
    private static final List<DoctorStep> CONNECTION_STEPS = List.of(
            new DoctorStep("name", NetworkSteps::name),
            new DoctorStep("connection", NetworkSteps::connection),
            new DoctorStep("tls", NetworkSteps::tls),
            new DoctorStep("gateway", GatewaySteps::gateway),
            new DoctorStep("game", GatewaySteps::game));
    /** These fail apart, so all are tried. */
    private static final List<DoctorStep> SERVICE_STEPS = List.of(
            new DoctorStep("motd", ServiceSteps::motd),
            new DoctorStep("profile", ServiceSteps::profile),
            new DoctorStep("tokens", GatewaySteps::tokens),
            new DoctorStep("lobby", ServiceSteps::lobby),
            new DoctorStep("match", ServiceSteps::match),
            new DoctorStep("stun", StunStep::stun),
            new DoctorStep("master", MasterStep::master));

    private final DoctorEnvironment environment;
    private final Consumer<String> report;
    private final List<String> failed = new ArrayList<>();

    Doctor(DoctorEnvironment environment, Consumer<String> report) {
        this.environment = environment;
        this.report = line -> report.accept(Terminal.plain(line));
    }

    /** Gives the steps that failed, each with its URL. */
    List<String> examine(URI url) {
        for (URI game : checkUrl(url)) {
            report.accept("");
            if (!checkUrl(game).isEmpty()) {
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
    private List<URI> checkUrl(URI url) {
        report.accept(url.toString());
        Examination examination = new Examination(url, environment);
        for (DoctorStep step : CONNECTION_STEPS) {
            if (runStep(step, examination) == Finding.Verdict.FAIL) {
                return List.of();
            }
        }
        if (examination.games.isEmpty()) {
            SERVICE_STEPS.forEach(step -> runStep(step, examination));
            GameSpySteps.of(examination).forEach(step -> runStep(step, examination));
        }
        return examination.games;
    }

    private Finding.Verdict runStep(DoctorStep step, Examination examination) {
        Finding finding;
        try {
            finding = step.check().of(examination);
        } catch (IOException e) {
            finding = Finding.fail(
                    "No HTTP answer: " + Examination.reason(e) + ".",
                    "Check that port %d is the gateway's (--port), and whether it takes http or https. If so, look at the logs of the proxy and of Rejoin."
                            .formatted(examination.port()));
        }
        record(examination.url, step.name(), finding);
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
