package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.DataLimits;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.platform.limit.Limits;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Makes and changes profiles, and publishes {@link ProfileChanged}. Call it inside a write that holds the account's lock. */
@Component
class ProfileEditor {
    private final ProfileRepository profiles;
    private final Sanctions sanctions;
    private final NameHistory names;
    private final Limits limits;
    private final ApplicationEventPublisher publisher;
    private final Clock clock;

    ProfileEditor(
            ProfileRepository profiles,
            Sanctions sanctions,
            NameHistory names,
            Limits limits,
            ApplicationEventPublisher publisher,
            Clock clock) {
        this.profiles = profiles;
        this.sanctions = sanctions;
        this.names = names;
        this.limits = limits;
        this.publisher = publisher;
        this.clock = clock;
    }

    Profile create(Game game, long accountId, String name, Map<String, String> data) {
        Profile profile = profiles.save(new Profile(accountId, name, data, clock.instant()));
        publisher.publishEvent(new ProfileChanged(game, profile.id()));
        return profile;
    }

    /** A muted player may change only what says nothing. */
    void change(Game game, Profile profile, String name, Map<String, String> data) {
        ProfileSummary old = profile.summary();
        if (!name.equals(old.name()) || AccountFields.addsWords(old.data(), data)) {
            sanctions.requireNotMuted(game, profile.accountId());
        }
        if (!name.equals(old.name())) {
            names.requireUnlocked(profile.accountId());
        }
        store(game, profile, name, data);
    }

    /** For one more profile of an account, which would otherwise get round a mute or a renaming. */
    void requireMayAddName(Game game, long accountId) {
        sanctions.requireNotMuted(game, accountId);
        names.requireUnlocked(accountId);
    }

    /** A moderator's doing. */
    void imposeName(Game game, Profile profile, String name, Instant lockedUntil) {
        names.lock(profile.accountId(), lockedUntil);
        store(game, profile, name, profile.summary().data());
    }

    void protect(Game game, Profile profile, Map<String, @Nullable String> changes) {
        profile.protect(InputChecks.pairs(
                "protected", profile.summary().protectedData(), changes, DataLimits.from(limits::of)));
        publisher.publishEvent(new ProfileChanged(game, profile.id()));
    }

    private void store(Game game, Profile profile, String name, Map<String, String> data) {
        if (!name.equals(profile.ref().name())) {
            names.add(profile.id(), profile.ref().name());
        }
        profile.change(name, data);
        publisher.publishEvent(new ProfileChanged(game, profile.id()));
    }
}
