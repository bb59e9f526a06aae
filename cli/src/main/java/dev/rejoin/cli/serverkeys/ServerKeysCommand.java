package dev.rejoin.cli.serverkeys;

import dev.rejoin.cli.account.CompanionSession;
import dev.rejoin.cli.account.PlayerCommand;
import dev.rejoin.cli.browse.RankRanges;
import dev.rejoin.cli.browse.ServerAddress;
import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.cli.terminal.Terminal;
import dev.rejoin.client.NewServerKey;
import dev.rejoin.client.ServerKey;
import dev.rejoin.client.ServerKeys;
import dev.rejoin.contracts.api.IpAddresses;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "server-keys",
        description = "Manages the keys with which your QuakeWorld servers log players in.",
        subcommands = {
            ServerKeysCommand.AddKey.class,
            ServerKeysCommand.ListKeys.class,
            ServerKeysCommand.SetRanks.class,
            ServerKeysCommand.RevokeKey.class
        })
public final class ServerKeysCommand {
    private static final String KEY = "The key's id, or its ip:port.";

    @Command(name = "add", description = "Gets a key, and prints the lines for the server's configuration.")
    static final class AddKey extends PlayerCommand {
        @Parameters(paramLabel = "ADDRESS", description = "The server's public ip:port.")
        private String address;

        @Mixin
        private RankOptions ranks = new RankOptions();

        @Override
        protected void run(CompanionSession companion) {
            ServerAddress server = ServerAddress.parse(address)
                    .orElseThrow(() -> usageError(
                            "ADDRESS is an IP address and a port, such as 192.0.2.7:27500, not '" + address + "'."));
            NewServerKey key = keys(companion)
                    .create(server.socket(), ranks.among(companion.game().ranks()));
            companion.note("Key " + key.id() + " is for " + server
                    + ". Paste these lines at the end of that server's server.cfg. They are not shown again.");
            print(key.config());
        }
    }

    @Command(name = "list", description = "Lists your keys.")
    static final class ListKeys extends PlayerCommand {
        @Override
        protected void run(CompanionSession companion) {
            List<ServerKey> keys = keys(companion).list().all();
            if (keys.isEmpty()) {
                companion.note("You have no server keys. Get one with rejoin server-keys add.");
            } else {
                print(table(keys, companion));
            }
        }
    }

    @Command(name = "set", description = "Changes the ranks that a key's server admits.")
    static final class SetRanks extends PlayerCommand {
        @Parameters(paramLabel = "KEY", description = KEY)
        private String key;

        @Mixin
        private RankOptions ranks = new RankOptions();

        @Override
        protected void run(CompanionSession companion) {
            if (ranks.isEmpty()) {
                throw usageError("Give --min-rank, --max-rank or both.");
            }
            ServerKeys keys = keys(companion);
            ServerKey changed = keys.update(
                    find(key, keys).id(), ranks.among(companion.game().ranks()));
            print(table(List.of(changed), companion));
        }
    }

    @Command(name = "revoke", description = "Revokes a key, so that nobody can log in with it.")
    static final class RevokeKey extends PlayerCommand {
        @Parameters(paramLabel = "KEY", description = KEY)
        private String key;

        @Override
        protected void run(CompanionSession companion) {
            ServerKeys keys = keys(companion);
            ServerKey found = find(key, keys);
            keys.revoke(found.id());
            print("Revoked the key " + found.id() + " for " + IpAddresses.format(found.address()) + ".");
        }
    }

    private static ServerKeys keys(CompanionSession companion) {
        companion.requireLogin();
        return companion.client().serverKeys();
    }

    private static ServerKey find(String wanted, ServerKeys keys) {
        List<ServerKey> found = keys.list().stream()
                .filter(key -> key.id().equals(wanted)
                        || IpAddresses.format(key.address()).equals(wanted))
                .toList();
        if (found.isEmpty()) {
            throw new CommandException(
                    "You have no key with the id or address '" + wanted + "'. See rejoin server-keys list.");
        }
        if (found.size() > 1) {
            throw new CommandException("You have %d keys for %s, so give an id: %s."
                    .formatted(
                            found.size(),
                            wanted,
                            found.stream().map(ServerKey::id).collect(Collectors.joining(", "))));
        }
        return found.get(0);
    }

    private static List<String> table(List<ServerKey> keys, CompanionSession companion) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("ID", "ADDRESS", "RANKS", "MADE", "LAST USED"));
        keys.forEach(key -> rows.add(List.of(
                key.id(),
                IpAddresses.format(key.address()),
                RankRanges.describe(key.minRank(), key.maxRank(), companion::rankName),
                time(key.createdAt()),
                time(key.lastUsedAt()))));
        return Terminal.table(rows);
    }

    private static String time(@Nullable Instant instant) {
        return instant == null
                ? "never"
                : instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
