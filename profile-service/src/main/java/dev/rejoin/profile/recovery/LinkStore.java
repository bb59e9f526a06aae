package dev.rejoin.profile.recovery;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.EmailChanged;
import dev.rejoin.profile.account.PasswordChanged;
import dev.rejoin.profile.account.PasswordReset;
import dev.rejoin.profile.account.SanctionTarget;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The links that have been mailed and not yet used. Call it inside {@link GameDatabase}. */
@Component
class LinkStore {

    private static final int TOKEN_LENGTH = 64;

    private final GameDatabase database;
    private final LinkRepository repository;
    private final Clock clock;
    private final MeterRegistry meters;

    /** A token as it is stored, which is of no use for another purpose. */
    record Link(LinkPurpose purpose, String hash) {

        static Link of(LinkPurpose purpose, @Nullable String token) {
            return new Link(purpose, Ids.hashOf(purpose + "/" + InputChecks.line("token", token, TOKEN_LENGTH)));
        }

        /** Of use for that email alone, which thus need not be stored. */
        Link boundTo(String email) {
            return new Link(purpose, Ids.hashOf(hash + "/" + SanctionTarget.hashOf(email)));
        }
    }

    LinkStore(GameDatabase database, LinkRepository repository, Clock clock, MeterRegistry meters) {
        this.database = database;
        this.repository = repository;
        this.clock = clock;
        this.meters = meters;
    }

    /** Earlier links go on working, or a stranger's request would void the one that its owner is about to open. */
    void add(Link link, @Nullable Long accountId, Duration lifetime) {
        repository.deleteExpired(clock.instant());
        repository.add(link.hash(), accountId, clock.instant().plus(lifetime));
    }

    /** Refuses a link that does not work. Gives its account, or 0 if it has none. */
    long require(Link link) {
        return repository.findAccountId(link.hash(), clock.instant()).orElseThrow(LinkStore::expired);
    }

    /** Inside a write that holds the lock of the link's account. Of two at once, one is refused. */
    void spend(Link link) {
        if (repository.spend(link.hash(), clock.instant()) == 0) {
            throw expired();
        }
        database.afterCommit(() -> meters.counter(
                        "rejoin.mail.links.used", "purpose", link.purpose().view())
                .increment());
    }

    static Refusal expired() {
        return new Refusal(
                ErrorCode.LINK_EXPIRED, "This link has been used, has expired, or is incomplete. Ask for a new one.");
    }

    @EventListener
    void on(PasswordChanged change) {
        repository.voidAllOf(change.by().accountId());
    }

    @EventListener
    void on(PasswordReset reset) {
        repository.voidAllOf(reset.accountId());
    }

    @EventListener
    void on(EmailChanged change) {
        repository.voidAllOf(change.holder().accountId());
    }
}
