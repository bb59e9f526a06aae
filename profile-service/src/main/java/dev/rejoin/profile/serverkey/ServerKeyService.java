package dev.rejoin.profile.serverkey;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.serverkey.ServerKey;
import dev.rejoin.contracts.serverkey.ServerKeyDirectory;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.AccountLocks;
import dev.rejoin.profile.account.PasswordReset;
import dev.rejoin.profile.account.Profile;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;

/** The rules of a host's own keys. Whether a key's claim to its address is true is lobby-service's to find out. */
@Service
public class ServerKeyService {
    private static final int MAX_ADDRESS_LENGTH = 64;

    private final GameDatabase database;
    private final ServerKeyRepository keys;
    private final ServerKeyMaker maker;
    private final ServerKeyAnnouncer announcer;
    private final AccountLocks locks;
    private final RateLimiter limiter;
    private final Limits limits;

    public record Claim(
            @Nullable String address,
            @Nullable Integer minRank,
            @Nullable Integer maxRank) {}

    public record Ranks(@Nullable Integer minRank, @Nullable Integer maxRank) {}

    public record Created(ServerKeyView view, String key, String tag) {}

    ServerKeyService(
            GameDatabase database,
            ServerKeyRepository keys,
            ServerKeyMaker maker,
            ServerKeyAnnouncer announcer,
            AccountLocks locks,
            RateLimiter limiter,
            Limits limits) {
        this.database = database;
        this.keys = keys;
        this.maker = maker;
        this.announcer = announcer;
        this.locks = locks;
        this.limiter = limiter;
        this.limits = limits;
    }

    public Created create(Caller caller, Claim claim, @Nullable RequestKey request) {
        Game game = caller.game();
        String address = address(claim.address());
        Integer minRank = rank(game, "minRank", claim.minRank());
        Integer maxRank = rank(game, "maxRank", claim.maxRank());
        ServerKeyDirectory.requireMaster(game);
        caller.takePerAccount(limiter, Rate.SERVER_KEY_CHANGES_PER_ACCOUNT);
        return database.write(game, () -> {
            Profile host = locks.lockProfile(caller);
            ServerKeyMaker.Made made = maker.make(request);
            String id = ServerKey.idOf(made.key());
            StoredServerKey key;
            if (made.repeated()) {
                key = keys.findByHash(id)
                        .orElseThrow(
                                () -> Refusal.conflict("The key that this Idempotency-Key made has been revoked."));
            } else {
                requireRoom(caller);
                key = new StoredServerKey(id, host, address, made.at());
                key.setRanks(minRank, maxRank);
                keys.save(key);
                announcer.announceAfterCommit(game, id);
            }
            return new Created(key.view(), made.key(), key.announced().tag());
        });
    }

    public Page<ServerKeyView> list(Caller caller, Paging paging) {
        return database.read(
                caller.game(),
                () -> paging.slice(keys.findOfAccount(caller.accountId()), Long.class, StoredServerKey::number)
                        .map(StoredServerKey::view));
    }

    /** @param named the fields that the request has, even as null */
    public ServerKeyView setRanks(Caller caller, String id, Ranks ranks, Collection<String> named) {
        Game game = caller.game();
        Integer minRank = rank(game, "minRank", ranks.minRank());
        Integer maxRank = rank(game, "maxRank", ranks.maxRank());
        caller.takePerAccount(limiter, Rate.SERVER_KEY_CHANGES_PER_ACCOUNT);
        return database.write(game, () -> {
            StoredServerKey key = lockOwn(caller, id)
                    .orElseThrow(() -> Refusal.notFound("You have no server key " + InputChecks.quote(id) + "."));
            key.setRanks(
                    named.contains("minRank") ? minRank : key.view().minRank(),
                    named.contains("maxRank") ? maxRank : key.view().maxRank());
            announcer.announceAfterCommit(game, id);
            return key.view();
        });
    }

    public void revoke(Caller caller, String id) {
        database.change(
                caller.game(),
                () -> lockOwn(caller, id).ifPresent(key -> {
                    keys.delete(key);
                    announcer.announceAfterCommit(caller.game(), id);
                }));
    }

    /** Whoever had taken the account over may have made any of them. */
    @EventListener
    void on(PasswordReset reset) {
        for (StoredServerKey key : keys.findOfAccount(reset.accountId())) {
            announcer.announceAfterCommit(reset.game(), key.announced().id());
            keys.delete(key);
        }
    }

    private Optional<StoredServerKey> lockOwn(Caller caller, String id) {
        locks.lockProfile(caller);
        return keys.findByHash(id).filter(key -> key.announced().accountId() == caller.accountId());
    }

    private void requireRoom(Caller caller) {
        Limit limit = Limit.SERVER_KEYS_PER_ACCOUNT;
        if (keys.findOfAccount(caller.accountId()).size() >= limits.of(limit)) {
            throw Refusal.full("This account has %d server keys, which is all that %s allows. Revoke one first."
                    .formatted(limits.of(limit), Limits.setting(limit)));
        }
    }

    private static String address(@Nullable String given) {
        String text = InputChecks.line("address", given, MAX_ADDRESS_LENGTH);
        return IpAddresses.parse(text)
                .filter(address -> address.getPort() > 0
                        && !address.getAddress().isAnyLocalAddress()
                        && !address.getAddress().isMulticastAddress())
                .map(IpAddresses::format)
                .orElseThrow(() -> Refusal.invalid(
                        "'address' must be the server's IP address and port, such as 192.0.2.1:27500, not "
                                + InputChecks.quote(text) + "."));
    }

    private static @Nullable Integer rank(Game game, String field, @Nullable Integer rank) {
        return rank == null
                ? null
                : InputChecks.range(
                        field, rank, 0, Math.max(0, game.rating().ranks().size() - 1));
    }
}
