package dev.rejoin.contracts.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Map;

/** A profile as anyone may see it. */
public record ProfileView(
        int id,
        String name,
        Map<String, String> data,
        @JsonProperty("protected") Map<String, String> protectedData,
        int rating,
        int rank,
        Instant createdAt) {}
