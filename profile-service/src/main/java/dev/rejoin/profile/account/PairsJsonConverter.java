package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.Json;
import jakarta.persistence.AttributeConverter;
import java.util.Collections;
import java.util.Map;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;

class PairsJsonConverter implements AttributeConverter<Map<String, String>, String> {
    private static final ObjectReader PAIRS = Json.mapper().readerFor(new TypeReference<Map<String, String>>() {});

    @Override
    public String convertToDatabaseColumn(Map<String, String> pairs) {
        return Json.text(pairs);
    }

    @Override
    public Map<String, String> convertToEntityAttribute(String json) {
        return json.equals("{}") ? Map.of() : Collections.unmodifiableMap(PAIRS.<Map<String, String>>readValue(json));
    }
}
