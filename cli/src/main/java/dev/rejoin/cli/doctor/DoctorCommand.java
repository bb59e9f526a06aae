package dev.rejoin.cli.doctor;

import dev.rejoin.cli.terminal.CommandException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "doctor", description = "Walks a player's path, names the step that fails, and says what to change.")
public final class DoctorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "URL", description = "A game's URL as players have it, or a gateway's to check each game.")
    private String url;

    @Override
    public Integer call() {
        URI target = Examination.parse(url.contains("://") ? url : "http://" + url)
                .orElseThrow(
                        () -> new CommandLine.ParameterException(
                                spec.commandLine(),
                                "URL must look like http://thug2.localhost:8080 or https://example.org/g/thug2, without a user or a query."));
        PrintWriter out = spec.commandLine().getOut();
        List<String> failed = new Doctor(DoctorEnvironment.system(), out::println).examine(target);
        if (!failed.isEmpty()) {
            throw new CommandException("Failed: " + String.join(", ", failed) + ".");
        }
        out.println();
        out.println("No step failed.");
        return 0;
    }
}
