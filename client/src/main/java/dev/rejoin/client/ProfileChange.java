package dev.rejoin.client;

import org.jspecify.annotations.Nullable;

/** Builds the request for {@link Profiles#update}. What is not set stays as it is. */
public final class ProfileChange {

    final RequestBody requestBody = new RequestBody();

    public ProfileChange name(String name) {
        requestBody.put("name", name);
        return this;
    }

    /** Sets one of the profile's public pairs; null removes it. */
    public ProfileChange data(String key, @Nullable String value) {
        requestBody.putPair("data", key, value);
        return this;
    }
}
