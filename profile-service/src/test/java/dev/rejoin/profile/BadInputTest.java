package dev.rejoin.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.testkit.Reply;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class BadInputTest {
    private static final Map<String, String> ROUTES_WITH_BODIES = Map.of(
            "POST /v1/profiles", "{'name': 'Tony', 'password': '12345678', 'email': 'tony@example.org', 'data': {}}",
            "PATCH /v1/profiles/me", "{'name': 'Tony', 'data': {}}",
            "DELETE /v1/profiles/me", "{'password': 'x'}",
            "PUT /v1/profiles/me/email", "{'password': 'x', 'email': 'tony@example.org'}",
            "PUT /v1/profiles/me/password", "{'current': 'x', 'new': '12345678'}",
            "POST /v1/sessions", "{'email': 'tony@example.org', 'password': 'x', 'client': 'game'}",
            "PUT /v1/presence", "{'status': 'away', 'text': 'x'}",
            "POST /v1/messages", "{'to': 1, 'text': 'x'}");
    private final Login tony = Deployment.online("Tony");

    static Stream<String> routesWithBodies() {
        return ROUTES_WITH_BODIES.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("routesWithBodies")
    void aBodyMustBeOneObjectOfKnownFields(String route) {
        for (String body : Arrays.asList(null, "", "{", "[]", "null", "7", "{} {}", "[".repeat(100))) {
            send(route, body).expectProblem(400, "invalid");
        }
        send(route, "{'colour': 1}").expectProblem(400, "invalid", "colour");
    }

    @ParameterizedTest
    @MethodSource("routesWithBodies")
    void aFieldOfTheWrongTypeLengthOrCharactersIsNamed(String route) {
        ObjectNode good = Json.read(ROUTES_WITH_BODIES.get(route).replace('\'', '"'), ObjectNode.class);
        for (String field : good.propertyNames()) {
            for (String value : List.of(
                    "true",
                    "1.5",
                    "[]",
                    "4294967297",
                    "{'a': {}}",
                    "'a\\u0000b'",
                    "'a\\ud800b'",
                    "'" + "x".repeat(1025) + "'")) {
                send(route, good.deepCopy().put(field, "?").toString().replace("\"?\"", value))
                        .expectProblem(400, "invalid", field);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    POST /v1/profiles            | {'password': 'x'}                                   | 'name' is required
    POST /v1/profiles            | {'name': 'Tony'}                                    | 'password' is required
    POST /v1/profiles            | {'name': ' ', 'password': 'x'}                      | 'name' must not be empty
    POST /v1/profiles            | {'name': 'Tony', 'password': '12345678', 'email': 'tony'} | name@domain
    PATCH /v1/profiles/me        | {'name': '12345678901234567890123456789012'}        | 31 characters
    PATCH /v1/profiles/me        | {'data': {'': 'x'}}                                 | empty key
    PATCH /v1/profiles/me        | {'data': {'clan': 7}}                               | clan
    DELETE /v1/profiles/me       | {}                                                  | 'password' is required
    PUT /v1/profiles/me/password | {'current': 'x', 'new': ''}                         | 'new' must not be empty
    POST /v1/sessions            | {'password': 'x'}                                   | either
    POST /v1/sessions            | {'email': 'a@b', 'profileId': 1, 'password': 'x'}   | either
    POST /v1/sessions            | {'profileId': 0, 'password': 'x'}                   | 'profileId'
    POST /v1/sessions            | {'profileId': '1', 'password': 'x'}                 | 'profileId'
    PUT /v1/presence             | {'status': 'offline'}                               | away, online, playing
    POST /v1/messages            | {'text': 'x'}                                       | 'to' is required
    POST /v1/messages            | {'to': 1, 'text': ''}                               | 'text' must not be empty
    GET /v1/profiles                 | | either
    GET /v1/profiles?ids=1&name=a    | | either
    GET /v1/profiles?ids=            | | 'ids'
    GET /v1/profiles?ids=1,,2        | | 'ids[1]'
    GET /v1/profiles?ids=1,x         | | 'ids'
    GET /v1/profiles?name=           | | 'name'
    GET /v1/profiles?name=a%00       | | U+0000
    """)
    void aMistakeIsExplained(String route, String body, String cause) {
        send(route, body).expectProblem(400, "invalid", cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /v1/profiles/",
                "PUT /v1/friends/",
                "DELETE /v1/friends/",
                "PUT /v1/blocks/",
                "DELETE /v1/blocks/"
            })
    void aProfileIdMustBeSomeones(String route) {
        for (String id : List.of("tony", "1.5", "2147483648", "%20")) {
            send(route + id, null).expectProblem(400, "invalid", "'id'");
        }
        for (String id : List.of("0", "-1", "2147483647")) {
            send(route + id, null).expectProblem(404, "not-found", id);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/v1/profiles?name=a&", "/v1/profiles?ids=1&", "/v1/friends?", "/v1/blocks?", "/v1/messages?"})
    void aListNeedsASoundLimitAndItsOwnCursor(String list) {
        for (String limit : List.of("0", "1001", "x")) {
            tony.http().get(list + "limit=" + limit).expectProblem(400, "invalid", "'limit'");
        }
        for (String place : List.of(
                "", "null", "[]", "1e99", "{\"nameKey\":null,\"id\":1}", "{\"nameKey\":\"\\u0000\",\"id\":1}")) {
            tony.http()
                    .get(list + "after="
                            + Base64.getUrlEncoder().withoutPadding().encodeToString(place.getBytes(UTF_8)))
                    .expectProblem(400, "invalid", "'after'");
        }
    }

    @Test
    void whatIsWellFormedButMakesNoSenseIsRefusedAndChangesNothing() {
        JsonNode before = tony.http().get("/v1/profiles/me").expect(200);
        Map<String, String> tooMany =
                IntStream.range(0, 33).boxed().collect(Collectors.toMap(i -> "key" + i, i -> "x"));
        tony.http()
                .patch("/v1/profiles/me", Map.of("name", "Other", "data", tooMany))
                .expectProblem(400, "invalid", "32 pairs");
        tony.http().get("/v1/profiles?ids=1" + ",1".repeat(100)).expectProblem(400, "invalid", "100");
        tony.http().put("/v1/friends/" + tony.id()).expectProblem(400, "invalid", "own friend");
        tony.http().put("/v1/blocks/" + tony.id()).expectProblem(400, "invalid", "themselves");
        send("POST /v1/messages", "{'to': 2147483647, 'text': 'x'}").expectProblem(404, "not-found");
        tony.http().delete("/v1/messages/x").expect(204);
        tony.http().delete("/v1/messages/" + "9".repeat(30)).expect(204);
        assertThat(tony.http().get("/v1/profiles/me").expect(200)).isEqualTo(before);
    }

    private Reply send(String route, String body) {
        int space = route.indexOf(' ');
        return tony.http()
                .send(
                        route.substring(0, space),
                        route.substring(space + 1),
                        body == null ? null : body.replace('\'', '"'));
    }
}
