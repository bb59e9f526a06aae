package dev.rejoin.contracts.api;

import dev.rejoin.contracts.error.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.LogicalType;

/** Rejoin's JSON: strict with what clients send, lenient with what another version of ourselves wrote. */
public final class Json {
    private static final int MAX_DEPTH = 16;

    private static final JsonMapper OWN = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private static final JsonMapper REQUESTS = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private Json() {}

    public static byte[] bytes(Object value) {
        return OWN.writeValueAsBytes(value);
    }

    public static String text(Object value) {
        return OWN.writeValueAsString(value);
    }

    public static <T> T read(byte[] json, Class<T> type) {
        return OWN.readValue(json, type);
    }

    public static <T> T read(String json, Class<T> type) {
        return OWN.readValue(json, type);
    }

    /** The mapper for calls between services. */
    public static JsonMapper mapper() {
        return OWN;
    }

    /** Reads a request's body, or refuses it with the field and the cause. */
    public static <T> T request(byte[] body, Class<T> type) {
        JsonNode tree;
        try {
            tree = REQUESTS.readTree(body);
        } catch (JacksonException e) {
            throw Refusal.invalid(JsonErrorMessages.ofSyntax(e));
        }
        return request(tree, type);
    }

    /** For a PATCH, which takes its body as a tree first to tell an absent field from a null one. */
    public static <T> T request(JsonNode tree, Class<T> type) {
        if (!tree.isObject()) {
            throw Refusal.invalid("The request body must be a JSON object.");
        }
        try {
            return REQUESTS.treeToValue(tree, type);
        } catch (JacksonException e) {
            throw Refusal.invalid(JsonErrorMessages.ofField(e));
        }
    }
}
