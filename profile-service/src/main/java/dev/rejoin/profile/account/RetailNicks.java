package dev.rejoin.profile.account;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Component;

/** Gives accounts the nicks that GameSpy games ask for. Changes are made inside a write that holds the account's lock. */
@Component
class RetailNicks {
    private final RetailProfileRepository repository;
    private final AccountRegistry registry;
    private final ProfileEditor editor;
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;

    RetailNicks(
            RetailProfileRepository repository,
            AccountRegistry registry,
            ProfileEditor editor,
            Sanctions sanctions,
            Limits limits,
            RateLimiter limiter) {
        this.repository = repository;
        this.registry = registry;
        this.editor = editor;
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
    }

    boolean hasAccount(String email) {
        return repository.findFirstOfEmail(email).isPresent();
    }

    /** Makes an account, whose first profile has the nick. */
    RetailAccounts.Created createAccount(Game game, Account account, String nick, String uniqueNick, InetAddress from) {
        RetailProfile first =
                new RetailProfile(account, registry.create(game, account, nick, Map.of(), null, from), null);
        return claim(game, first, nick, uniqueNick, false);
    }

    /** The account's first nick ever is its first profile, so a player from HTTP keeps their friends and scores. */
    RetailAccounts.Created findOrAdd(Game game, Account account, String nick, String uniqueNick, InetAddress from) {
        sanctions.banOf(game, account.id()).ifPresent(ban -> {
            throw ban.asBan();
        });
        List<RetailProfile> owned = repository.findByAccount(account.id());
        Optional<RetailProfile> existing = RetailProfile.named(game, owned, nick);
        boolean needsOwnProfile = existing.isEmpty()
                && owned.get(0).attributes().nick != null
                && !game.gamespy().profiles().sharedAccount();
        RetailProfile profile = needsOwnProfile ? add(game, account, nick, from) : existing.orElse(owned.get(0));
        return claim(game, profile, nick, uniqueNick, existing.isPresent());
    }

    RetailProfile add(Game game, Account account, String nick, InetAddress from) {
        List<RetailProfile> owned = repository.findByAccount(account.id());
        requireFree(owned, nick);
        editor.requireMayAddName(game, account.id());
        if (owned.size() >= limits.of(Limit.PROFILES_PER_ACCOUNT)) {
            throw Refusal.full("An account may have %d nicks.".formatted(limits.of(Limit.PROFILES_PER_ACCOUNT)));
        }
        limiter.take(Rate.SIGN_UPS_PER_ADDRESS, from);
        RetailProfile added = new RetailProfile(account, editor.create(game, account.id(), nick, Map.of()), null);
        setNick(added, nick);
        return added;
    }

    void rename(Game game, RetailProfile profile, String nick) {
        List<RetailProfile> others = repository.findByAccount(profile.accountId()).stream()
                .filter(other -> other.id() != profile.id())
                .toList();
        editor.change(game, profile.profile(), nick, profile.profile().summary().data());
        requireFree(others, nick);
        setNick(profile, nick);
    }

    void setUniqueNick(RetailProfile profile, String uniqueNick) {
        if (!RetailProfileRepository.UNIQUE_NICK.matcher(uniqueNick).matches()) {
            throw Refusal.invalid("A unique nick has 1 to %d ASCII characters, and no space, comma or backslash."
                    .formatted(RetailProfile.UNIQUE_NICK_LENGTH));
        }
        profile.attributes().uniqueNick = uniqueNick;
        try {
            repository.saveAndFlush(profile.attributes());
        } catch (DataIntegrityViolationException e) {
            throw WrongField.UNIQUE_NICK.refusal(ErrorCode.CONFLICT, "Another player has that unique nick.");
        }
    }

    /** A profile takes whichever of the two nicks it still lacks. */
    private RetailAccounts.Created claim(
            Game game, RetailProfile profile, String nick, String uniqueNick, boolean existed) {
        if (profile.attributes().nick == null && !game.gamespy().isFixedNick(nick)) {
            setNick(profile, nick);
        }
        if (profile.uniqueNick().isEmpty()
                && !uniqueNick.isEmpty()
                && sanctions.muteOf(game, profile.accountId()).isEmpty()) {
            setUniqueNick(profile, uniqueNick);
        }
        return new RetailAccounts.Created(profile.accountId(), profile.id(), existed);
    }

    private void setNick(RetailProfile profile, String nick) {
        profile.attributes().nick = nick;
        repository.saveAndFlush(profile.attributes());
    }

    private static void requireFree(List<RetailProfile> owned, String nick) {
        if (RetailProfile.among(owned, nick).isPresent()) {
            throw WrongField.NICK.refusal(ErrorCode.CONFLICT, "This account has that nick already.");
        }
    }
}
