package dev.rejoin.cli.account;

import picocli.CommandLine.Command;

@Command(name = "logout", description = "Ends this terminal's login to a game. A running game stays logged in.")
public final class LogoutCommand extends PlayerCommand {
    @Override
    protected void run(CompanionSession companion) {
        print((companion.logOut() ? "Logged out of " : "You are not logged in to ") + companion.url() + ".");
    }
}
