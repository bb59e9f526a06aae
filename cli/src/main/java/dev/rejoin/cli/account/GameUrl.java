package dev.rejoin.cli.account;

import dev.rejoin.cli.terminal.CommandException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;

/** A game's base URL in one spelling, so that it can be the key of a login. */
public record GameUrl(String text) {
    /** Port 0 passes, as the launcher records a command's classes by letting it fail to connect there. */
    public static GameUrl parse(String given) {
        URI url = read(given)
                .orElseThrow(() -> new CommandException(
                        "A game's URL looks like http://quakeworld.localhost:8080, not like '" + given + "'."));
        String scheme = url.getScheme().toLowerCase(Locale.ROOT);
        boolean usualPort = url.getPort() < 0 || url.getPort() == (scheme.equals("http") ? 80 : 443);
        return new GameUrl(scheme + "://" + url.getHost().toLowerCase(Locale.ROOT)
                + (usualPort ? "" : ":" + url.getPort()) + url.getRawPath());
    }

    /** Empty unless it is an http or https URL that a game could use as its base. Slashes at its end are dropped. */
    public static Optional<URI> asBase(String text) {
        return read(text).filter(url -> url.getPort() != 0);
    }

    private static Optional<URI> read(String text) {
        try {
            URI url = new URI(text.replaceFirst("/+$", ""));
            boolean usable = String.valueOf(url.getScheme()).matches("(?i)https?")
                    && url.getHost() != null
                    && url.getPort() <= 0xffff
                    && url.getRawUserInfo() == null
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null;
            return usable ? Optional.of(url) : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
