package dev.rejoin.cli.browse;

import dev.rejoin.cli.account.CompanionSession;
import dev.rejoin.cli.account.PlayerCommand;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.client.Friend;
import dev.rejoin.client.ServerQuery;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "browse", description = "Lists a game's servers, with their pings and your friends.")
public final class BrowseCommand extends PlayerCommand {
    private static final int MAX_PING_RATE = 10_000;

    @Option(
            names = "--filter",
            paramLabel = "CONDITION",
            description = "On fields and rules, such as \"map = 'dm3' and players > 0\".")
    private @Nullable String filter;

    @Option(names = "--player", paramLabel = "TEXT", description = "Only servers where a player's name contains this.")
    private @Nullable String player;

    @Option(names = "--friends", description = "Only servers that a friend is on.")
    private boolean onlyFriends;

    @Option(names = "--max-ping", paramLabel = "MS", description = "Only servers that answer within this time.")
    private @Nullable Integer maxPing;

    @Option(
            names = "--sort",
            paramLabel = "COLUMNS",
            description =
                    "With commas between: " + ColumnOrder.COLUMNS + ". A - before one reverses it. Default: ping.")
    private String sort = "ping";

    @Option(names = "--rosters", description = "Lists the players under each server, with * for a friend.")
    private boolean rosters;

    @Option(
            names = "--ping-rate",
            paramLabel = "N",
            description = "Pings per second; 0 sends none. Default: ${DEFAULT-VALUE}.")
    private int pingRate = 2000;

    @Option(names = "--json", description = "Prints JSON, for scripts.")
    private boolean json;

    @Override
    protected void run(CompanionSession companion) {
        Comparator<ServerRow> order = ColumnOrder.of(List.of(sort.split(",", -1)));
        if (pingRate < 0 || pingRate > MAX_PING_RATE) {
            throw new CommandException("--ping-rate must be from 0 to " + MAX_PING_RATE + ".");
        }
        if (maxPing != null && (maxPing < 1 || pingRate == 0)) {
            throw new CommandException("--max-ping must be at least 1, and needs a --ping-rate above 0.");
        }
        boolean loggedIn = companion.resume().isPresent();
        if (onlyFriends && !loggedIn) {
            throw new CommandException("--friends needs a login. Run rejoin login.");
        }
        List<Friend> friends = loggedIn ? companion.client().friends().list().all() : List.of();
        ServerQuery query = filter == null ? new ServerQuery() : new ServerQuery().filter(filter);
        List<ServerRow> listed = companion.client().servers().list(query).stream()
                .map(server -> ServerRow.of(server, friends))
                .filter(this::hasWantedPlayers)
                .toList();
        List<ServerRow> rows =
                pinged(listed).stream().filter(this::isNearEnough).sorted(order).toList();
        if (json) {
            print(ServerJson.of(rows));
        } else if (rows.isEmpty()) {
            print("No servers.");
        } else {
            print(ServerTable.lines(rows, companion::rankName, rosters));
        }
    }

    private boolean hasWantedPlayers(ServerRow row) {
        if (onlyFriends && row.friends().isEmpty()) {
            return false;
        }
        String wanted = player == null ? null : player.toLowerCase(Locale.ROOT);
        return wanted == null
                || row.server().players().stream()
                        .anyMatch(seat -> seat.name().toLowerCase(Locale.ROOT).contains(wanted));
    }

    private boolean isNearEnough(ServerRow row) {
        Long ping = row.pingMillis();
        return maxPing == null || (ping != null && ping <= maxPing);
    }

    private List<ServerRow> pinged(List<ServerRow> rows) {
        Set<PingTarget> targets = rows.stream()
                .flatMap(row -> PingTarget.of(row.server()).stream())
                .collect(Collectors.toSet());
        if (pingRate == 0 || targets.isEmpty()) {
            return rows;
        }
        PrintWriter shown = Terminal.isAttached(Terminal.ERRORS) ? err() : new PrintWriter(Writer.nullWriter());
        try (ProgressLine progress = new ProgressLine(shown, targets.size())) {
            Map<PingTarget, Duration> pings = Pinger.ping(targets, Pinger.Pace.of(pingRate), progress);
            return rows.stream()
                    .map(row -> new ServerRow(
                            row.server(),
                            PingTarget.of(row.server()).map(pings::get).orElse(null),
                            row.friends()))
                    .toList();
        } catch (IOException e) {
            throw CommandException.of("ping", e);
        }
    }
}
