package dev.rejoin.client;

/** Builds the request for {@link RejoinClient#logIn}. */
public final class Login {

    final RequestBody requestBody = new RequestBody();
    private Kind kind = Kind.GAME;

    private Login(String field, Object who, String password) {
        requestBody.put(field, who);
        requestBody.put("password", password);
    }

    public static Login byEmail(String email, String password) {
        return new Login("email", email, password);
    }

    public static Login byProfileId(int id, String password) {
        return new Login("profileId", id, password);
    }

    public Login as(Kind kind) {
        this.kind = kind;
        requestBody.put("client", ClientJson.name(kind));
        return this;
    }

    boolean isGame() {
        return kind == Kind.GAME;
    }

    /** What is logging in. */
    public enum Kind {
        /** A running game, the default. A profile has one such session: a new login closes the old. */
        GAME,
        /** A dedicated server. */
        SERVER,
        /** A tool beside the game, which leaves the game logged in. */
        COMPANION
    }
}
