package dev.rejoin.cli.demo;

import dev.rejoin.cli.serve.TemporaryInstance;
import dev.rejoin.cli.terminal.Failure;
import dev.rejoin.client.RejoinException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Plays an evening online with two players, and prints what comes back.")
public final class DemoCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description =
                    "The gateway of a running Rejoin, which keeps the demo's players. Default: a temporary instance.")
    private @Nullable URI url;

    @Override
    public void run() {
        Narrator narrator = new Narrator(spec.commandLine().getOut());
        if (url != null) {
            play(url, narrator);
            return;
        }
        try (TemporaryInstance instance = new TemporaryInstance()) {
            play(instance.start(step -> spec.commandLine().getErr().println(step + " ...")), narrator);
        }
    }

    private static void play(URI gateway, Narrator narrator) {
        if (gateway.getHost() == null || !List.of("http", "https").contains(String.valueOf(gateway.getScheme()))) {
            throw new Failure("--url must be the gateway's address, such as http://localhost:8080.");
        }
        try {
            new Evening(game -> gateway.resolve("/g/" + game), narrator).play();
        } catch (RejoinException e) {
            throw new Failure(narrator.currentStep() + " failed: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new Failure(narrator.currentStep() + " failed on UDP: " + e.getMessage(), e);
        }
    }
}
