package dev.rejoin.client;

/** Builds the request for {@link RejoinClient#signUp}. */
public final class SignUp {

    final Fields fields = new Fields();

    public SignUp(String name, String password) {
        fields.put("name", name);
        fields.put("password", password);
    }

    /** Without an email, the player logs in by profile id. */
    public SignUp email(String email) {
        fields.put("email", email);
        return this;
    }

    /** Adds one of the profile's public pairs. */
    public SignUp data(String key, String value) {
        fields.putPair("data", key, value);
        return this;
    }
}
