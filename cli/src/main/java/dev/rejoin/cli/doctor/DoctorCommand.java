package dev.rejoin.cli.doctor;

import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import java.net.URI;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "doctor", description = "Walks a player's path, names the step that fails, and says what to change.")
public final class DoctorCommand extends Subcommand implements Runnable {
    @Parameters(paramLabel = "URL", description = "A game's URL as players have it, or a gateway's to check each game.")
    private String url;

    @Override
    public void run() {
        URI target = GameUrl.asBase(url.contains("://") ? url : "http://" + url)
                .orElseThrow(
                        () -> usageError(
                                "URL must look like http://thug2.localhost:8080 or https://example.org/g/thug2, without a user or a query."));
        List<String> failed = new Doctor(DoctorEnvironment.system(), this::print).examine(target);
        if (!failed.isEmpty()) {
            throw new CommandException("Failed: " + String.join(", ", failed) + ".");
        }
        print("");
        print("No step failed.");
    }
}
