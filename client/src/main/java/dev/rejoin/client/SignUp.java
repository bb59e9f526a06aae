package dev.rejoin.client;

/** Builds the request for {@link RejoinClient#signUp}. */
public final class SignUp {

    final RequestBody requestBody = new RequestBody();

    public SignUp(String name, String password) {
        requestBody.put("name", name);
        requestBody.put("password", password);
    }

    /** Without an email, the player logs in by profile id. */
    public SignUp email(String email) {
        requestBody.put("email", email);
        return this;
    }

    /** Adds one of the profile's public pairs. */
    public SignUp data(String key, String value) {
        requestBody.putPair("data", key, value);
        return this;
    }
}
