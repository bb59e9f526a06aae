package dev.rejoin.cli.account;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.client.RejoinException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that a player runs against a game. These start no Spring context and no logging, to start fast. */
public abstract class PlayerCommand extends Subcommand implements Runnable {
    @Option(
            names = "--game",
            paramLabel = "URL",
            description = "The game, such as http://quakeworld.localhost:8080. Default: that of the last login.")
    private @Nullable String game;

    @Option(
            names = "--config",
            paramLabel = "DIR",
            description = "Where logins are kept. Default: rejoin in XDG_CONFIG_HOME, or in ~/.config.")
    private @Nullable Path config;

    protected abstract void run(CompanionSession companion);

    @Override
    public final void run() {
        LoginFile logins = new LoginFile(configFolder());
        GameUrl url = game != null
                ? GameUrl.parse(game)
                : logins.defaultGame()
                        .orElseThrow(() -> new CommandException(
                                "Name the game with --game, such as --game http://quakeworld.localhost:8080."));
        try (CompanionSession companion = new CompanionSession(url, logins, err())) {
            run(companion);
        } catch (RejoinException e) {
            throw new CommandException(e.detail(), e);
        }
    }

    protected final Path configFolder() {
        return config != null ? config : defaultFolder(System.getenv());
    }

    protected final void print(List<String> lines) {
        lines.forEach(line -> out().append(Terminal.plain(line)).append(System.lineSeparator()));
        out().flush();
    }

    /** The XDG specification has a relative path ignored. */
    static Path defaultFolder(Map<String, String> environment) {
        Path given = Path.of(environment.getOrDefault("XDG_CONFIG_HOME", ""));
        Path home = Path.of(environment.getOrDefault("HOME", ""));
        Path base = given.isAbsolute()
                ? given
                : (home.isAbsolute() ? home : Path.of(System.getProperty("user.home"))).resolve(".config");
        return base.resolve("rejoin");
    }
}
