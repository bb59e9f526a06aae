package dev.rejoin.profile.account;

import dev.rejoin.platform.api.Json;
import jakarta.persistence.AttributeConverter;
import java.util.Collections;
import java.util.Map;
import tools.jackson.core.type.TypeReference;

class PairsAsJson implements AttributeConverter<Map<String, String>, String> {
    private static final TypeReference<Map<String, String>> PAIRS = new TypeReference<>() {};

    @Override
    public String convertToDatabaseColumn(Map<String, String> pairs) {
        return Json.text(pairs);
    }

    @Override
    public Map<String, String> convertToEntityAttribute(String json) {
        return json.equals("{}")
                ? Map.of()
                : Collections.unmodifiableMap(Json.mapper().readValue(json, PAIRS));
    }
}
