package dev.rejoin.cli.demo;

import dev.rejoin.cli.admin.AdminAccess;
import dev.rejoin.cli.serve.TemporaryInstance;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.client.Profile;
import dev.rejoin.client.RejoinException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.simulation.demo.DemoCrowd;
import dev.rejoin.simulation.demo.Narrator;
import dev.rejoin.simulation.demo.QuakeWorldDemo;
import dev.rejoin.simulation.demo.RetailDemo;
import dev.rejoin.simulation.demo.RetailEndpoints;
import dev.rejoin.simulation.demo.Thug2Demo;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "demo",
        description = "Plays a story with a few players, and prints what comes back.",
        sortOptions = false)
public final class DemoCommand extends Subcommand implements Runnable {
    @Parameters(
            arity = "0..1",
            paramLabel = "STORY",
            description =
                    "evening (two players in THUG2), retail (the same over GameSpy's protocols), or quakeworld (frags and ranks). Default: evening")
    private String story = "evening";

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "The gateway of a running Rejoin, which keeps the demo's players. Default: a temporary instance.")
    private @Nullable URI url;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "For quakeworld with --url, which needs an admin: the data folder of that serve. Default: data")
    private @Nullable Path data;

    @Option(
            names = "--admin-url",
            paramLabel = "URL",
            description = "Its admin port, in place of --data. The token is REJOIN_ADMIN_TOKEN.")
    private @Nullable String adminUrl;

    @Option(names = "--token-file", paramLabel = "FILE", description = "A file that holds the admin token.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--keep",
            description = "Afterwards, keeps simulated players going until Ctrl-C, to look at in a browser.")
    private boolean keep;

    @Override
    public void run() {
        if (!List.of("evening", "retail", "quakeworld").contains(story)) {
            throw new CommandException(
                    "There is no demo " + InputChecks.quote(story) + ", only evening, retail and quakeworld.");
        }
        if (url != null) {
            play(url, new AdminAccess(data, adminUrl, tokenFile, "--admin-url"));
            return;
        }
        if (adminUrl != null || tokenFile != null) {
            throw new CommandException(
                    "--admin-url and --token-file need --url. Without it, the demo has an instance of its own.");
        }
        try (TemporaryInstance instance = new TemporaryInstance()) {
            play(
                    instance.start(step -> err().println(step + " ...")),
                    new AdminAccess(instance.dataFolder(), null, null, "--admin-url"));
        }
    }

    private void play(URI gateway, AdminAccess admin) {
        Narrator narrator = new Narrator(this::print);
        if (gateway.getHost() == null || !List.of("http", "https").contains(String.valueOf(gateway.getScheme()))) {
            throw new CommandException("--url must be the gateway's address, such as http://localhost:8080.");
        }
        try {
            if (story.equals("evening")) {
                new Thug2Demo(game -> gateway.resolve("/g/" + game), narrator).play();
            } else if (story.equals("retail")) {
                RetailEndpoints retailEndpoints = RetailEndpoints.of(gateway, "thug2");
                new RetailDemo(ShippedGames.catalogue().byId("thug2").orElseThrow(), narrator)
                        .play(retailEndpoints, retailEndpoints);
            } else {
                // Finds a wrong token before anyone has signed up.
                admin.call(spec.commandLine(), "GET", "games", null);
                new QuakeWorldDemo(gateway.resolve("/g/quakeworld"), host -> trust(admin, host), narrator).play();
            }
            if (keep) {
                keepPlaying(gateway.resolve("/g/thug2"), narrator);
            }
        } catch (RejoinException e) {
            throw new CommandException(narrator.currentStep() + " failed: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new CommandException(narrator.currentStep() + " failed on a socket: " + e.getMessage(), e);
        }
    }

    private static void keepPlaying(URI game, Narrator narrator) {
        narrator.step("Simulated players move in");
        try (DemoCrowd crowd = new DemoCrowd(game)) {
            narrator.say("Open " + game + "/ in a browser. Ctrl-C stops.");
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** On another deployment the same id is a stranger, who must not be trusted. */
    private void trust(AdminAccess admin, Profile host) {
        String path = "profiles/quakeworld/" + host.id();
        JsonNode found = admin.call(spec.commandLine(), "GET", path, null);
        if (!Instant.parse(found.path("createdAt").asString()).equals(host.createdAt())) {
            throw new CommandException("The admin port belongs to another Rejoin than --url.");
        }
        admin.call(spec.commandLine(), "POST", path, Map.of("protected", Map.of("trusted", "true")));
    }
}
