package dev.rejoin.cli.join;

import dev.rejoin.cli.browse.ServerAddress;
import dev.rejoin.cli.terminal.CommandException;
import java.util.List;

/** What logs a player in to one QuakeWorld server. Both words go into a console, and the deployment may be a stranger's. */
record LoginTicket(ServerAddress server, String login, String ticket) {
    LoginTicket {
        if (!login.matches("\\w[\\w-]{0,63}") || !ticket.matches("[A-Za-z0-9]{1,127}")) {
            throw new CommandException("The login or the ticket is not one that Rejoin would give.");
        }
    }

    String loginCommand() {
        return "cmd login " + login;
    }

    String responseCommand() {
        return "cmd login-response " + ticket;
    }

    List<String> instructions() {
        return List.of(
                "To log in by hand, type these into the game's console, each once the server has answered the last:",
                "  " + EzQuakePipe.connectCommand(server),
                "  " + loginCommand(),
                "  " + responseCommand(),
                "The ticket works once, on that server, within 5 minutes.");
    }

    @Override
    public String toString() {
        return "LoginTicket[" + login + " on " + server + "]";
    }
}
