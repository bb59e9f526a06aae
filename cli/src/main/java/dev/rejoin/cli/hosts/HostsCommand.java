package dev.rejoin.cli.hosts;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Subcommand;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.platform.catalogue.GamesFolder;
import dev.rejoin.wire.gamespy.GameSpyHostnames;
import java.net.Inet4Address;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "hosts", description = "Prints the names that unmodified games look up, for a hosts file or for DNS.")
public final class HostsCommand extends Subcommand implements Callable<Integer> {
    @Parameters(
            arity = "0..3",
            paramLabel = "IP",
            description = "Rejoin's IPv4 address. A second and a third are for NAT negotiation. Default: 127.0.0.1")
    private List<String> addresses = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "hosts, zone or dnsmasq. Default: hosts")
    private Format format = Format.HOSTS;

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder. Default: data")
    private @Nullable Path data;

    @Option(
            names = "--games",
            paramLabel = "DIR",
            description = "The game files. Default: games in the data folder, or else the shipped ones.")
    private @Nullable Path games;

    enum Format {
        HOSTS("#", "%2$s %1$s"),
        ZONE(";", "%s. 300 IN A %s"),
        DNSMASQ("#", "host-record=%s,%s");

        private final String comment;
        private final String line;

        Format(String comment, String line) {
            this.comment = comment;
            this.line = line;
        }
    }

    @Override
    public Integer call() {
        List<String> ips = addresses.isEmpty()
                ? List.of("127.0.0.1")
                : addresses.stream().map(this::checked).toList();
        List<String> mistakes = new ArrayList<>();
        List<Game> served = read(mistakes).all().stream()
                .filter(game -> !game.gamespy().titles().isEmpty())
                .toList();
        mistakes.forEach(this::warn);
        if (served.isEmpty()) {
            throw new CommandException("No game file has 'gamespy.titles', so there is no name to point at Rejoin.");
        }
        Set<String> printed = new HashSet<>();
        printSection("GameSpy, for all games", GameSpyHostnames.shared().stream(), ips, printed);
        for (Game game : served) {
            printSection(
                    game.name(),
                    Stream.concat(
                            game.gamespy().titles().stream()
                                    .flatMap(title -> GameSpyHostnames.of(title.gamename()).stream()),
                            game.gamespy().hostnames().stream()),
                    ips,
                    printed);
        }
        return mistakes.isEmpty() ? 0 : 1;
    }

    private void printSection(String heading, Stream<String> names, List<String> ips, Set<String> printed) {
        print(format.comment + " " + heading);
        names.filter(printed::add)
                .forEach(name -> print(format.line.formatted(
                        name, ips.get(Math.min(GameSpyHostnames.natServer(name), ips.size() - 1)))));
    }

    private String checked(String text) {
        return IpAddresses.parseIp(text)
                .filter(ip -> ip instanceof Inet4Address && !ip.isAnyLocalAddress() && !ip.isMulticastAddress())
                .map(IpAddresses::format)
                .orElseThrow(() -> usageError(
                        "IP must be the IPv4 address at which players reach Rejoin, such as 203.0.113.7, not "
                                + Terminal.plain(InputChecks.quote(text)) + "."));
    }

    /** A player, who has never run {@code serve}, has no folder. */
    private GameCatalogue read(List<String> mistakes) {
        Path folder = games != null
                ? games
                : requireNonNullElse(data, Path.of("data")).resolve("games");
        if (!Files.isDirectory(folder)) {
            if (games == null && data == null) {
                return ShippedGames.catalogue();
            }
            throw new CommandException("The games folder " + folder + " is not a folder.");
        }
        GameCatalogue catalogue = new GameCatalogue();
        mistakes.addAll(GamesFolder.check(folder, catalogue));
        return catalogue;
    }
}
