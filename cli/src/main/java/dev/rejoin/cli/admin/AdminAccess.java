package dev.rejoin.cli.admin;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.serve.DataFolder;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.platform.admin.AdminToken;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/**
 * The way to an admin port, as a command's options give it.
 *
 * @param urlOption the name of the option that gave the URL
 */
public record AdminAccess(
        @Nullable Path data, @Nullable String url, @Nullable Path tokenFile, String urlOption) {
    /** Makes one call below {@code /actuator/}, and ends the command if that is refused. */
    public JsonNode call(CommandLine command, String method, String target, @Nullable Object body) {
        AdminClient.Answer answer = connect(command).send(method, target, body);
        if (answer.status() >= 300) {
            throw new CommandException(
                    "The admin port refused: " + answer.body().path("detail").asString("status " + answer.status()));
        }
        return answer.body();
    }

    AdminClient connect(CommandLine command) {
        if (url == null) {
            Path folder = requireNonNullElse(data, Path.of("data"));
            return new AdminClient(
                    runningIn(folder), tokenIn(requireNonNullElse(tokenFile, folder.resolve(DataFolder.ADMIN_TOKEN))));
        }
        if (!url.matches("https?://[A-Za-z0-9.:\\[\\]-]+(/[\\w./-]*)?")) {
            throw new CommandLine.ParameterException(
                    command,
                    urlOption + " must be an address such as http://127.0.0.1:8081, not " + InputChecks.quote(url)
                            + ".");
        }
        String token = tokenFile != null
                ? tokenIn(tokenFile)
                : requireNonNullElse(System.getenv("REJOIN_ADMIN_TOKEN"), "").strip();
        if (!AdminToken.isWellFormed(token)) {
            throw new CommandException(
                    urlOption
                            + " needs the admin token, of at least 32 characters. Put it into REJOIN_ADMIN_TOKEN, or give --token-file.");
        }
        return new AdminClient(url.replaceFirst("(/actuator)?/*$", ""), token);
    }

    /** A serve that was killed leaves its address behind, and the token must not go to whoever has that port now. */
    private String runningIn(Path folder) {
        Path address = folder.resolve(DataFolder.ADMIN_URL);
        boolean running = Files.exists(address)
                && Optional.of(TextFile.read(folder.resolve("lock"), "the data folder")
                                .strip())
                        .filter(pid -> pid.matches("[0-9]{1,10}"))
                        .map(Long::parseLong)
                        .flatMap(ProcessHandle::of)
                        .isPresent();
        if (!running) {
            throw new CommandException(
                    Files.isDirectory(folder) && !Files.isReadable(folder)
                            ? "Cannot read the data folder " + folder + ". Run this as the user that runs rejoin serve."
                            : "No rejoin serve is running in the data folder "
                                    + folder.toAbsolutePath().normalize()
                                    + ". Give its folder with --data, or an admin port with " + urlOption + ".");
        }
        return TextFile.read(address, "the data folder").strip();
    }

    private static String tokenIn(Path file) {
        String token = TextFile.read(file, "the admin token").strip();
        if (!AdminToken.isWellFormed(token)) {
            throw new CommandException(file + " does not hold an admin token.");
        }
        return token;
    }
}
