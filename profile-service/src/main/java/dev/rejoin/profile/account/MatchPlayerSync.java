package dev.rejoin.profile.account;

import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.db.Outbox;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps match-service's copy of the players current, however long that service is down. */
@Component
class MatchPlayerSync {
    private final Outbox.Lane<Integer> lane;

    MatchPlayerSync(Outbox outbox, GameDatabase database, ProfileRepository profiles, MatchApi match) {
        // An entry holds only the id and sends the profile as it is by then, so no name outlives an erasure.
        lane = outbox.lane(
                "match-copies",
                Integer.class,
                (game, id, repeatKey) -> database.read(game, () -> profiles.findById(id))
                        .ifPresentOrElse(
                                profile -> match.putPlayer(
                                        game.id(),
                                        id,
                                        new MatchApi.PlayerCopy(
                                                profile.accountId(),
                                                profile.ref().name(),
                                                profile.revision())),
                                () -> match.erasePlayer(game.id(), id)));
    }

    @EventListener
    void on(ProfileChanged change) {
        lane.add(change.game(), change.profileId());
    }

    @EventListener
    void on(AccountErased erasure) {
        erasure.profiles().forEach(profile -> lane.add(erasure.game(), profile.id()));
    }
}
