package dev.rejoin.profile.session;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.profile.account.OwnProfile;
import dev.rejoin.profile.account.PasswordHasher;
import dev.rejoin.profile.account.PasswordVerifier;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetAddress;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Turns a password into a session. */
@Service
public class LoginService {
    private final GameDatabase database;
    private final PasswordVerifier passwordVerifier;
    private final PasswordHasher passwords;
    private final SessionService sessions;
    private final CompanionSessions companions;
    private final MaintenanceGuard maintenance;
    private final Mailboxes mailboxes;
    private final RatingCache ratings;
    private final Limits limits;
    private final RateLimiter limiter;
    private final MeterRegistry meters;

    public record Request(
            @Nullable String email,
            @Nullable Integer profileId,
            @Nullable String password,
            @Nullable String client) {}

    public record Login(String id, String token, String cursor, OwnProfile profile) {}

    /** A GameSpy login. Its connection stands in for a token. */
    public record Retail(Caller caller, String password) {
        @Override
        public String toString() {
            return "Retail[" + caller.profileId() + "]";
        }
    }

    LoginService(
            GameDatabase database,
            PasswordVerifier passwordVerifier,
            PasswordHasher passwords,
            SessionService sessions,
            CompanionSessions companions,
            MaintenanceGuard maintenance,
            Backplane backplane,
            RatingCache ratings,
            Limits limits,
            RateLimiter limiter,
            MeterRegistry meters) {
        this.database = database;
        this.passwordVerifier = passwordVerifier;
        this.passwords = passwords;
        this.sessions = sessions;
        this.companions = companions;
        this.maintenance = maintenance;
        this.mailboxes = backplane.mailboxes();
        this.ratings = ratings;
        this.limits = limits;
        this.limiter = limiter;
        this.meters = meters;
    }

    public CompletableFuture<Login> logIn(Game game, Request request, InetAddress from) {
        try {
            return attempt(game, request, from).whenComplete((login, failure) -> count(game, failure));
        } catch (Refusal refusal) {
            count(game, refusal);
            throw refusal;
        }
    }

    /** Opens the profile's {@code game} session, on the calling thread. */
    public Retail logInRetail(Game game, Supplier<PasswordVerifier.Unsealed> prove, InetAddress from) {
        try {
            requireAvailable(game);
            limiter.take(Rate.LOGINS_PER_ADDRESS, from);
            PasswordVerifier.Unsealed proven = prove.get();
            LiveSession session = start(game, proven.proof(), Ids.secret(), ClientKind.GAME, from, true);
            count(game, null);
            return new Retail(Caller.of(game, session, from), proven.password());
        } catch (RuntimeException failure) {
            count(game, failure);
            throw failure;
        }
    }

    public void requireAvailable(Game game) {
        maintenance.refusal(game).ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** The caller's session, when the backplane lacks it. */
    public Optional<LiveSession> resume(Caller caller) {
        return sessions.resume(caller.game(), caller.session());
    }

    public void logOut(Caller caller) {
        sessions.close(caller.game(), List.of(caller.session()), CloseReason.LOGOUT);
    }

    private CompletableFuture<Login> attempt(Game game, Request request, InetAddress from) {
        Supplier<PasswordVerifier.Proof> proof = proofOf(game, request, from);
        ClientKind client = InputChecks.choice(
                "client", requireNonNullElse(request.client(), "game"), EnumSet.allOf(ClientKind.class));
        requireAvailable(game);
        limiter.take(Rate.LOGINS_PER_ADDRESS, from);
        return passwords.submit(from, () -> open(game, proof.get(), client, from));
    }

    /** The outcome is {@code ok}, or the code of the refusal. */
    private void count(Game game, @Nullable Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        ErrorCode code = cause instanceof Refusal refusal ? refusal.code() : ErrorCode.INTERNAL;
        meters.counter("rejoin.logins", "game", game.id(), "outcome", failure == null ? "ok" : code.wireName())
                .increment();
    }

    private Supplier<PasswordVerifier.Proof> proofOf(Game game, Request request, InetAddress from) {
        if ((request.email() == null) == (request.profileId() == null)) {
            throw Refusal.invalid("Give either 'email' or 'profileId'.");
        }
        String password = InputChecks.line("password", request.password(), limits.of(Limit.PASSWORD_LENGTH));
        if (request.email() != null) {
            String email = InputChecks.line("email", request.email().strip(), limits.of(Limit.EMAIL_LENGTH));
            return () -> passwordVerifier.byEmail(game, email, password, from);
        }
        int profileId = InputChecks.profileId("profileId", request.profileId());
        return () -> passwordVerifier.byProfile(game, profileId, password, from);
    }

    private Login open(Game game, PasswordVerifier.Proof proof, ClientKind client, InetAddress from) {
        String token = Ids.secret();
        LiveSession session = start(game, proof, token, client, from, false);
        return new Login(
                session.id(),
                token,
                Await.result(mailboxes.open(session.id())).text(),
                new OwnProfile(ratings.view(game, proof.profile().card()), proof.access()));
    }

    private LiveSession start(
            Game game,
            PasswordVerifier.Proof proof,
            String token,
            ClientKind client,
            InetAddress from,
            boolean retail) {
        LiveSession session = new LiveSession(
                Ids.hashOf(token), proof.profile().id(), proof.profile().accountId(), client, null);
        companions.discountDowntime(game);
        database.change(game, () -> {
            passwordVerifier.admit(proof, from);
            sessions.open(game, session, from, retail);
        });
        // Maintenance may have begun while the password was being checked, and so have missed this session.
        maintenance.refusal(game).ifPresent(refusal -> {
            sessions.close(game, List.of(session.id()), CloseReason.MAINTENANCE);
            throw refusal;
        });
        return session;
    }
}
