package dev.rejoin.cli.join;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.account.CompanionSession;
import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.cli.account.PlayerCommand;
import dev.rejoin.cli.browse.ServerAddress;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.client.Join;
import dev.rejoin.client.JoinRequest;
import dev.rejoin.client.RejoinException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "join",
        description =
                "Sends your game to a server: a ported game through Rejoin, ezQuake through its pipe, any other by a command. "
                        + "On a QuakeWorld server that takes logins, it logs you in.")
public final class JoinCommand extends PlayerCommand {
    enum Way {
        GOTO,
        EZQUAKE,
        COMMAND,
        PRINT
    }

    @Parameters(paramLabel = "SERVER", description = "An id or a name, the start of either, or ip:port.")
    private String server;

    @Option(
            names = "--via",
            paramLabel = "WAY",
            description =
                    "goto, ezquake, command, or print for what to type. Default: the first of these that finds a game.")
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
        if (tries(Way.GOTO) && byGoto(companion, loggedIn, destination)) {
            return;
        }
        Optional<LoginTicket> ticket = via == Way.GOTO ? Optional.empty() : ticketFor(companion, loggedIn, destination);
        boolean mayBeEzQuake = via != null || destination.quakeWorld();
        boolean sent = (tries(Way.EZQUAKE) && mayBeEzQuake && byPipe(destination.requireAddress(), ticket))
                || (tries(Way.COMMAND) && byCommand(companion.url(), destination, ticket))
                || (tries(Way.PRINT) && byHand(destination, ticket));
        if (!sent) {
            throw new CommandException(noGame());
        }
    }

    private boolean tries(Way way) {
        return via == null || via == way;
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

    /**
     * A server that has yet to prove its key does not show that it takes logins, so any is asked for. As anyone can claim
     * an address, only a proved key's refusal is final.
     */
    private Optional<LoginTicket> ticketFor(CompanionSession companion, boolean loggedIn, JoinDestination destination) {
        if (!loggedIn && destination.takesLogins()) {
            warn("This server takes logins, and may only let you watch without one. Run rejoin login.");
        }
        if (!loggedIn || !destination.quakeWorld() || destination.id() == null) {
            return Optional.empty();
        }
        try {
            Join join = companion.client().joins().request(new JoinRequest(destination.requireId()));
            return Optional.of(new LoginTicket(
                    destination.requireAddress(),
                    requireNonNullElse(join.login(), ""),
                    requireNonNullElse(join.ticket(), "")));
        } catch (RejoinException e) {
            if (destination.takesLogins()) {
                throw e;
            }
            if (!e.code().equals("conflict")) {
                warn("You get no ticket. " + e.detail());
            }
            return Optional.empty();
        }
    }

    private boolean byPipe(ServerAddress address, Optional<LoginTicket> ticket) {
        EzQuakeRemote ezQuake =
                EzQuakeRemote.connect(pipes(), address, failures::add).orElse(null);
        if (ezQuake == null) {
            return blocked("No ezQuake is reading " + pipes().get(0) + ".");
        }
        print("Sent ezQuake to " + address + ".");
        ticket.ifPresent(given -> {
            EzQuakeLogin.Outcome outcome = ezQuake.logIn(given);
            if (outcome == EzQuakeLogin.Outcome.NOT_CONNECTED) {
                print(given.instructions());
                throw new CommandException(describe(outcome, given));
            }
            if (outcome == EzQuakeLogin.Outcome.REFUSED) {
                throw new CommandException(describe(outcome, given));
            }
            print(describe(outcome, given));
            if (outcome == EzQuakeLogin.Outcome.SENT) {
                print(given.instructions());
            }
        });
        return true;
    }

    /** The ticket is never an argument, which other users of the machine could read. */
    private boolean byCommand(GameUrl game, JoinDestination destination, Optional<LoginTicket> ticket) {
        Path file = configFolder().resolve("join.json");
        GameProgram program = GameProgram.read(file, game).orElse(null);
        if (program == null) {
            return blocked(file + " has no command for " + game + ".");
        }
        print("Running " + String.join(" ", program.words(destination)));
        ticket.ifPresent(given -> print(given.instructions()));
        program.run(
                destination,
                process -> ticket.ifPresent(given -> EzQuakeRemote.startedAs(process, pipes())
                        .ifPresent(ezQuake -> print(describe(ezQuake.logIn(given), given)))));
        return true;
    }

    private boolean byHand(JoinDestination destination, Optional<LoginTicket> ticket) {
        if (!destination.quakeWorld()) {
            return via != null && blocked("Only a QuakeWorld server can be joined from a console.");
        }
        List<String> lines = ticket.map(LoginTicket::instructions)
                .orElseGet(() -> List.of(
                        "Type this into the game's console:",
                        "  " + EzQuakePipe.connectCommand(destination.requireAddress())));
        print(lines);
        // A ticket is worth having asked for. Without one, a script must still learn that no game was sent.
        boolean done = via != null || ticket.isPresent();
        if (done && !failures.isEmpty()) {
            warn(noGame());
        }
        return done;
    }

    private static String describe(EzQuakeLogin.Outcome outcome, LoginTicket ticket) {
        return switch (outcome) {
            case ADMITTED -> "Logged in as " + ticket.login() + ".";
            case SENT -> "Sent your login as " + ticket.login() + ". ezQuake's console shows whether it worked.";
            case REFUSED -> "The server did not log you in. ezQuake's console says why.";
            case NOT_CONNECTED ->
                "ezQuake did not get onto " + ticket.server() + ", so your ticket is unused. Its console says why.";
        };
    }

    private List<Path> pipes() {
        return pipe == null ? EzQuakePipe.usualPaths() : List.of(pipe);
    }

    private String noGame() {
        return "Found no game to send. " + String.join(" ", failures);
    }

    private boolean blocked(String obstacle) {
        failures.add(obstacle);
        return false;
    }
}
