package dev.rejoin.client;

import org.jspecify.annotations.Nullable;

/** Builds the request for {@link Profiles#update}. What is not set stays as it is. */
public final class ProfileChange {

    final Fields fields = new Fields();

    public ProfileChange name(String name) {
        fields.put("name", name);
        return this;
    }

    /** Sets one of the profile's public pairs; null removes it. */
    public ProfileChange data(String key, @Nullable String value) {
        fields.putPair("data", key, value);
        return this;
    }
}
