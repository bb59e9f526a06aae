package dev.rejoin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An HTTP answer. */
public record Reply(int status, java.net.http.HttpHeaders headers, String body) {
    public JsonNode json() {
        return Json.read(body, JsonNode.class);
    }

    public String header(String name) {
        return headers.firstValue(name).orElse(null);
    }

    /** Asserts the status, and gives the body if there is one. */
    public JsonNode expect(int expected) {
        assertThat(status).as(body).isEqualTo(expected);
        return body.isEmpty() ? null : json();
    }

    /** The items of a list that was answered with 200. */
    public List<JsonNode> items() {
        return expect(200).get("items").valueStream().toList();
    }

    /** Asserts a problem document, and that its detail says each of these. */
    public JsonNode expectProblem(int expected, String code, String... details) {
        JsonNode problem = expect(expected);
        assertThat(header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(problem.get("code").asString()).as(body).isEqualTo(code);
        assertThat(problem.get("detail").asString()).isNotBlank();
        for (String detail : details) {
            assertThat(problem.get("detail").asString()).contains(detail);
        }
        return problem;
    }
}
