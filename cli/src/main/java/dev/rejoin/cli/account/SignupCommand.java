package dev.rejoin.cli.account;

import dev.rejoin.client.Login;
import dev.rejoin.client.Profile;
import dev.rejoin.client.SignUp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "signup",
        description =
                "Makes an account in a game, and logs in. The password is asked for, or read from standard input.")
public final class SignupCommand extends PlayerCommand {
    @Parameters(paramLabel = "NAME", description = "What other players see.")
    private String name;

    @Option(names = "--email", paramLabel = "EMAIL", description = "Lets you log in by email as well as by id.")
    private @Nullable String email;

    @Override
    protected void run(CompanionSession companion) {
        companion.checkLoginFile();
        String game = companion.game().name();
        String password = PasswordPrompt.readNew();
        SignUp request = new SignUp(name, password);
        Profile profile = companion.client().signUp(email == null ? request : request.email(email));
        // First, as an account without an email is lost with its id.
        print("Signed up for %s. Your id is %d: note it, as you log in with it.".formatted(game, profile.id()));
        print("Logged in as " + companion.describe(companion.logIn(Login.byProfileId(profile.id(), password))) + ".");
    }
}
