package dev.rejoin.client;

import java.time.Duration;
import java.util.Map;

/**
 * Mailed links that reset a password, verify an email or take one back. They open Rejoin's web page, so a game need only
 * ask for them. Each request gives the time for which its link works, and fails with {@code no-mail} unless
 * {@link Game#sendsMail}. A link's token is the last part of its path after the {@code #}, and fails with
 * {@code link-expired} once it is spent.
 */
public final class Recovery {

    private final RetryingTransport transport;
    private final SessionManager sessions;

    record Requested(long linkMinutes) {}

    record Reset(int profileId) {}

    Recovery(RetryingTransport transport, SessionManager sessions) {
        this.transport = transport;
        this.sessions = sessions;
    }

    /** The result is the same whether or not an account has the email. */
    public Duration requestPasswordReset(String email) {
        return lifetimeIn(transport.send(post("/v1/password-resets", Map.of("email", email))));
    }

    /** Ends all of the account's sessions, and gives the id of the profile to log in to. */
    public int resetPassword(String token, String password) {
        return transport
                .send(post("/v1/password-resets/completion", Map.of("token", token, "password", password)))
                .as(Reset.class)
                .profileId();
    }

    /** For the email of the player who is logged in. */
    public Duration requestVerification() {
        return lifetimeIn(sessions.send(ApiCall.of("POST", "/v1/email-verifications")));
    }

    /** The account that asked for the link must be logged in. */
    public void verifyEmail(String token) {
        sessions.send(post("/v1/email-verifications/completion", Map.of("token", token)));
    }

    /** For the owner of an email that someone else has signed up with. */
    public Duration requestEmailClaim(String email) {
        return lifetimeIn(transport.send(post("/v1/email-claims", Map.of("email", email))));
    }

    /** Takes the email from the other account and makes a new one with it, without logging in. */
    public Profile claimEmail(String token, String email, String name, String password) {
        return transport
                .send(post(
                        "/v1/email-claims/completion",
                        Map.of("token", token, "email", email, "name", name, "password", password)))
                .as(Profile.class);
    }

    private static Duration lifetimeIn(ApiResponse answer) {
        return Duration.ofMinutes(answer.as(Requested.class).linkMinutes());
    }

    private static ApiCall post(String path, Map<String, String> body) {
        return ApiCall.of("POST", path).body(body);
    }
}
