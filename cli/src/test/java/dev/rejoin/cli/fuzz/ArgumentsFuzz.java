package dev.rejoin.cli.fuzz;

import static dev.rejoin.cli.fuzz.Checks.decodesAndEncodes;

import dev.rejoin.cli.account.GameUrl;
import dev.rejoin.cli.browse.Endpoint;
import dev.rejoin.cli.terminal.Failure;
import java.util.List;
import java.util.Optional;

/** The addresses that players give to the {@code rejoin} command. */
final class ArgumentsFuzz {
    private ArgumentsFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "endpoint",
                        sample -> decodesAndEncodes(sample.utf8(), Endpoint::parse, Endpoint::toString)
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
        } catch (Failure refused) {
            return Optional.empty();
        }
    }
}
