package dev.rejoin.profile.adapter.admin;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.profile.account.AccountLookup;
import dev.rejoin.profile.account.AccountModeration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

@Component
@Endpoint(id = "profiles")
class ProfilesEndpoint {
    private final AccountLookup lookup;
    private final AccountModeration moderation;

    ProfilesEndpoint(AccountLookup lookup, AccountModeration moderation) {
        this.lookup = lookup;
        this.moderation = moderation;
    }

    @ReadOperation
    Page<AccountLookup.Details> find(
            @Selector Game game, @Nullable String name, @Nullable String email, Paging paging) {
        if (name != null && email == null) {
            return lookup.byName(game, name, paging);
        }
        if (email != null && name == null) {
            return lookup.byEmail(game, email, paging);
        }
        throw Refusal.invalid("Give either the parameter 'name' or the parameter 'email'.");
    }

    @ReadOperation
    AccountLookup.Details get(@Selector Game game, @Selector int id) {
        return lookup.get(game, id);
    }

    @WriteOperation
    AccountLookup.Details change(@Selector Game game, @Selector int id, AccountModeration.Change body) {
        return moderation.change(game, id, body);
    }

    @DeleteOperation
    void erase(@Selector Game game, @Selector int id) {
        moderation.erase(game, id);
    }
}
