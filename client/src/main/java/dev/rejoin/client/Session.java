package dev.rejoin.client;

/**
 * A login.
 *
 * @param token the secret that stands for the session in HTTP requests
 * @param profile as it was at the login
 */
public record Session(String id, String token, Profile profile) {

    @Override
    public String toString() {
        return "Session[id=" + id + ", profile=" + profile.id() + "]";
    }
}
