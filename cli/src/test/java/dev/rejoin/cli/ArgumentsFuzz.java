package dev.rejoin.cli;

import static dev.rejoin.fuzz.Checks.decodesAndEncodes;

import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.cli.browse.ServerAddress;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.fuzz.Target;
import java.util.List;
import java.util.Optional;

/** The addresses that players give to the {@code rejoin} command. */
final class ArgumentsFuzz {
    private ArgumentsFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "endpoint",
                        sample -> decodesAndEncodes(sample.utf8(), ServerAddress::parse, ServerAddress::toString)
                                .isPresent(),
                        "192.0.2.1:27500",
                        "[2001:db8::1]:1"),
                Target.ofText(
                        "game-url",
                        sample -> decodesAndEncodes(sample.utf8(), ArgumentsFuzz::url, GameUrl::text)
                                .isPresent(),
                        "HTTP://A.localhost:80/g/a/",
                        "https://[::1]:8443"));
    }

    private static Optional<GameUrl> url(String text) {
        try {
            return Optional.of(GameUrl.parse(text));
        } catch (CommandException refused) {
            return Optional.empty();
        }
    }
}
