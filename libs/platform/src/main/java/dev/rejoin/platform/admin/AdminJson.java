package dev.rejoin.platform.admin;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.health.actuate.endpoint.SystemHealthDescriptor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The admin port's bodies, on either web stack. */
public final class AdminJson {
    public static final int MAX_BODY_BYTES = 65_536;

    /** The argument that holds the whole body, as Actuator alone knows only flat bodies of strings. */
    static final String BODY = "body";

    /** Scripts compare the health of a process with {@code {"status":"UP"}}. */
    @JsonIgnoreProperties("groups")
    private interface WithoutGroups {}

    private AdminJson() {}

    public static JsonMapper writer() {
        return Json.mapper()
                .rebuild()
                .addMixIn(SystemHealthDescriptor.class, WithoutGroups.class)
                .build();
    }

    /** Reads a body strictly, into the arguments of an operation. */
    public static Map<String, Object> arguments(byte[] body) {
        if (body.length > MAX_BODY_BYTES) {
            throw tooLarge();
        }
        JsonNode tree = Json.request(body, JsonNode.class);
        Map<String, Object> arguments = new HashMap<>();
        tree.forEachEntry((name, value) -> {
            if (value.isValueNode() && !value.isNull()) {
                arguments.put(name, value.asString());
            }
        });
        arguments.put(BODY, tree);
        return arguments;
    }

    public static Refusal tooLarge() {
        return new Refusal(ErrorCode.TOO_LARGE, "A request body may have " + MAX_BODY_BYTES + " bytes.");
    }
}
