package dev.rejoin.cli.admin;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.serve.DataFolder;
import dev.rejoin.cli.terminal.Failure;
import dev.rejoin.platform.admin.AdminToken;
import dev.rejoin.platform.api.Input;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "admin",
        description = "Looks after a running Rejoin: messages, maintenance, players, servers and matches.",
        sortOptions = false,
        subcommands = {
            GameCommands.Health.class,
            GameCommands.Games.class,
            GameCommands.Motd.class,
            GameCommands.Availability.class,
            GameCommands.Notice.class,
            PlayerCommands.Profiles.class,
            PlayerCommands.Sessions.class,
            PlayerCommands.Kick.class,
            PlayerCommands.ResetPassword.class,
            PlayerCommands.Protect.class,
            PlayerCommands.Erase.class,
            SanctionCommands.Ban.class,
            SanctionCommands.Unban.class,
            SanctionCommands.Bans.class,
            SanctionCommands.Mute.class,
            SanctionCommands.Unmute.class,
            SanctionCommands.Mutes.class,
            PlayCommands.Servers.class,
            PlayCommands.Delist.class,
            PlayCommands.Matches.class,
            PlayCommands.VoidMatch.class,
            GameCommands.Audit.class
        })
public final class AdminCommand {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            description = "The data folder of a running serve. Default: data")
    private @Nullable Path data;

    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = CommandLine.ScopeType.INHERIT,
            description = "An admin port, in place of --data. The token is REJOIN_ADMIN_TOKEN.")
    private @Nullable String url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            scope = CommandLine.ScopeType.INHERIT,
            description = "A file that holds the admin token.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--json",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Print the answer as JSON, for scripts.")
    private boolean json;

    boolean wantsJson() {
        return json;
    }

    AdminClient connect(CommandLine command) {
        if (url == null) {
            Path folder = requireNonNullElse(data, Path.of("data"));
            return new AdminClient(
                    runningIn(folder), tokenIn(requireNonNullElse(tokenFile, folder.resolve(DataFolder.ADMIN_TOKEN))));
        }
        if (data != null) {
            throw new CommandLine.ParameterException(command, "Give --data or --url, not both.");
        }
        if (!url.matches("https?://[A-Za-z0-9.:\\[\\]-]+(/[\\w./-]*)?")) {
            throw new CommandLine.ParameterException(
                    command, "--url must be an address such as http://127.0.0.1:8081, not " + Input.quote(url) + ".");
        }
        String token = tokenFile != null
                ? tokenIn(tokenFile)
                : requireNonNullElse(System.getenv("REJOIN_ADMIN_TOKEN"), "").strip();
        if (!AdminToken.isWellFormed(token)) {
            throw new Failure(
                    "--url needs the admin token, of at least 32 characters. Put it into REJOIN_ADMIN_TOKEN, or give --token-file.");
        }
        return new AdminClient(url.replaceFirst("(/actuator)?/*$", ""), token);
    }

    /** A serve that was killed leaves its address behind, and the token must not go to whoever has that port now. */
    private static String runningIn(Path folder) {
        Path address = folder.resolve(DataFolder.ADMIN_URL);
        boolean running = Files.exists(address)
                && Optional.of(TextFile.read(folder.resolve("lock"), "the data folder")
                                .strip())
                        .filter(pid -> pid.matches("[0-9]{1,10}"))
                        .map(Long::parseLong)
                        .flatMap(ProcessHandle::of)
                        .isPresent();
        if (!running) {
            throw new Failure(
                    Files.isDirectory(folder) && !Files.isReadable(folder)
                            ? "Cannot read the data folder " + folder + ". Run this as the user that runs rejoin serve."
                            : "No rejoin serve is running in the data folder "
                                    + folder.toAbsolutePath().normalize()
                                    + ". Give its folder with --data, or an admin port with --url.");
        }
        return TextFile.read(address, "the data folder").strip();
    }

    private static String tokenIn(Path file) {
        String token = TextFile.read(file, "the admin token").strip();
        if (!AdminToken.isWellFormed(token)) {
            throw new Failure(file + " does not hold an admin token.");
        }
        return token;
    }
}
