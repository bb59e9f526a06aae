package dev.rejoin.cli.account;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.client.Login;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "login",
        description =
                "Logs in to a game, and makes it the default. The password is asked for, or read from standard input.")
public final class LoginCommand extends PlayerCommand {
    @Parameters(paramLabel = "ID_OR_EMAIL", description = "Your profile's id, or your email.")
    private String who;

    @Override
    protected void run(CompanionSession companion) {
        boolean byId = who.matches("[0-9]{1,10}") && Long.parseLong(who) <= Integer.MAX_VALUE;
        if (!byId && !who.contains("@")) {
            throw new CommandException(
                    "Log in with your id or your email. '" + who + "' is neither, and names are not unique.");
        }
        String password = PasswordPrompt.read();
        Login login = byId ? Login.byProfileId(Integer.parseInt(who), password) : Login.byEmail(who, password);
        print("Logged in as " + companion.describe(companion.logIn(login)) + ".");
    }
}
