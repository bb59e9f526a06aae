package dev.rejoin.cli.join;

import static java.util.Objects.requireNonNull;

import dev.rejoin.cli.account.CompanionSession;
import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.cli.account.PlayerCommand;
import dev.rejoin.cli.browse.ServerAddress;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.client.RejoinException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "join",
        description =
                "Sends your game to a server: a ported game through Rejoin, ezQuake through its pipe, any other by a command.")
public final class JoinCommand extends PlayerCommand {
    private static final Duration PIPE_TIMEOUT = Duration.ofSeconds(2);

    enum Way {
        GOTO,
        EZQUAKE,
        COMMAND
    }

    @Parameters(paramLabel = "SERVER", description = "An id or a name, the start of either, or ip:port.")
    private String server;

    @Option(
            names = "--via",
            paramLabel = "WAY",
            description = "goto, ezquake or command. Default: the first of these that finds a game.")
    private @Nullable Way via;

    @Option(
            names = "--pipe",
            paramLabel = "FILE",
            description = "ezQuake's FIFO. Default: /tmp/ezquake_fifo_ and your login name.")
    private @Nullable Path pipe;

    private final List<String> failures = new ArrayList<>();

    @Override
    protected void run(CompanionSession companion) {
        boolean loggedIn = companion.resume().isPresent();
        JoinDestination destination =
                JoinDestination.find(server, companion.client().servers().list().all());
        for (Way way : via == null ? List.of(Way.values()) : List.of(via)) {
            boolean sent = switch (way) {
                case GOTO -> byGoto(companion, loggedIn, destination);
                case EZQUAKE -> (via != null || destination.quakeWorld()) && byPipe(destination.requireAddress());
                case COMMAND -> byCommand(companion.url(), destination);
            };
            if (sent) {
                return;
            }
        }
        throw new CommandException("Found no game to send. " + String.join(" ", failures));
    }

    /** Any refusal but "no game is running" is final, so that a rank limit is not tried again by another way. */
    private boolean byGoto(CompanionSession companion, boolean loggedIn, JoinDestination destination) {
        if (destination.id() == null) {
            return blocked("The address is not listed, so Rejoin cannot send a ported game there.");
        }
        if (!loggedIn) {
            return blocked("Sending a ported game needs rejoin login.");
        }
        try {
            companion.client().joins().sendGameTo(destination.requireId());
        } catch (RejoinException e) {
            if (!e.code().equals("conflict")) {
                throw e;
            }
            return blocked("No game of yours is logged in to Rejoin.");
        }
        print("Sent your game to " + destination.id() + ".");
        return true;
    }

    private boolean byPipe(ServerAddress address) {
        List<Path> paths = pipe == null ? EzQuakePipe.usualPaths() : List.of(pipe);
        for (Path path : paths) {
            try {
                if (new EzQuakePipe(path, PIPE_TIMEOUT).connect(address)) {
                    print("Sent ezQuake to " + address + ".");
                    return true;
                }
            } catch (CommandException unusable) {
                // Another user's file must not keep this one from the other ways.
                failures.add(requireNonNull(unusable.getMessage()));
            }
        }
        return blocked("No ezQuake is reading " + paths.get(0) + ".");
    }

    private boolean byCommand(GameUrl game, JoinDestination destination) {
        Path file = configFolder().resolve("join.json");
        GameCommand command = GameCommand.read(file, game).orElse(null);
        if (command == null) {
            return blocked(file + " has no command for " + game + ".");
        }
        print("Running " + String.join(" ", command.words(destination)));
        command.run(destination);
        return true;
    }

    private boolean blocked(String obstacle) {
        failures.add(obstacle);
        return false;
    }
}
