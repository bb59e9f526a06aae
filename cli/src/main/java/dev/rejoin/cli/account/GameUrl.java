package dev.rejoin.cli.account;

import dev.rejoin.cli.terminal.CommandException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** A game's base URL in one spelling, so that it can be the key of a login. */
public record GameUrl(String text) {
    public static GameUrl parse(String given) {
        try {
            URI url = new URI(given);
            String scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
            if (scheme.matches("https?")
                    && url.getHost() != null
                    && url.getPort() <= 65_535
                    && url.getRawUserInfo() == null
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null) {
                boolean usualPort = url.getPort() < 0 || url.getPort() == (scheme.equals("http") ? 80 : 443);
                return new GameUrl(
                        scheme + "://" + url.getHost().toLowerCase(Locale.ROOT) + (usualPort ? "" : ":" + url.getPort())
                                + url.getRawPath().replaceFirst("/+$", ""));
            }
        } catch (URISyntaxException e) {
            throw notAGame(given);
        }
        throw notAGame(given);
    }

    private static CommandException notAGame(String given) {
        return new CommandException(
                "A game's URL looks like http://quakeworld.localhost:8080, not like '" + given + "'.");
    }

    @Override
    public String toString() {
        return text;
    }
}
