package dev.rejoin.contracts.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    record Seat(Long score) {}

    record Body(String name, Integer count, Boolean open, List<Seat> seats, Map<String, String> data) {}

    @Test
    void readsARequestWithOrWithoutAByteOrderMark() {
        String json = "{\"name\":\"Grüße\",\"count\":null,\"seats\":[{\"score\":9007199254740993}]}";
        assertThat(request(json))
                .isEqualTo(new Body("Grüße", null, null, List.of(new Seat(9007199254740993L)), null))
                .isEqualTo(request("\uFEFF" + json));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                | must be a JSON object
            null                              | must be a JSON object
            []                                | must be a JSON object
            {"name":"a"                       | ends too early
            {"name":"a"} {}                   | text follows the object
            {"name":"a","name":"b"}           | given twice
            {name:1}                          | at line 1, column 2
            {"nme":1}                         | 'nme' is not a field here. The fields are: count, data, name, open, seats.
            {"seats":[{"scor":1}]}            | 'seats[0].scor' is not a field here
            {"name":7}                        | 'name' must be a string
            {"name":true}                     | 'name' must be a string
            {"name":["a"]}                    | 'name' must be a string
            {"count":"7"}                     | 'count' must be a whole number
            {"count":""}                      | 'count' must be a whole number
            {"count":1.5}                     | 'count' must be a whole number
            {"count":1e99999999999}           | 'count' must be a whole number
            {"count":2147483648}              | 'count' is a number out of range
            {"seats":[{},{"score":9223372036854775808}]} | 'seats[1].score' is a number out of range
            {"open":1}                        | 'open' must be true or false
            {"open":"true"}                   | 'open' must be true or false
            {"seats":{}}                      | 'seats' must be an array
            {"seats":""}                      | 'seats' must be an array
            {"data":[]}                       | 'data' must be an object
            {"data":{"a":1}}                  | 'data.a' must be a string
            {"data":[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]} | nests too deeply
            """)
    void aMistakeIsNamedInTheApisTerms(String json, String detail) {
        assertThatThrownBy(() -> request(json)).isInstanceOf(Refusal.class).hasMessageContaining(detail);
    }

    @Test
    void aSyntaxMistakeDoesNotQuoteTheBody() {
        assertThatThrownBy(() -> request("{\"password\":hunter2}")).hasMessageNotContaining("hunter2");
    }

    @Test
    void anotherEncodingIsNamed() {
        assertThatThrownBy(() -> Json.request("{\"name\":\"Café au lait\"}".getBytes(ISO_8859_1), Body.class))
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void writesNullsAndTimesAsTheApiShowsThem() {
        assertThat(Json.text(Arrays.asList(new Seat(null), Instant.parse("2026-12-01T20:00:00.120Z"))))
                .isEqualTo("[{\"score\":null},\"2026-12-01T20:00:00.120Z\"]");
    }

    @Property(seed = "1", tries = 2000)
    void anyBytesAreReadOrRefused(@ForAll byte[] body) {
        assertReadOrRefused(body);
    }

    @Property(seed = "2", tries = 2000)
    void anyValueInAnyFieldIsReadOrRefused(@ForAll("bodies") String body) {
        assertReadOrRefused(body.getBytes(UTF_8));
    }

    @Provide
    Arbitrary<String> bodies() {
        return Arbitraries.of("name", "count", "open", "seats", "data", "")
                .flatMap(field -> Arbitraries.of(
                                "[",
                                "]",
                                "{",
                                "}",
                                ",",
                                "\"score\":",
                                "\"\"",
                                "\"\\ud800\"",
                                "null",
                                "true",
                                "-",
                                "1",
                                ".5",
                                "e",
                                "99999999999")
                        .list()
                        .ofMaxSize(5)
                        .map(parts -> "{\"" + field + "\":" + String.join("", parts) + "}"));
    }

    private static void assertReadOrRefused(byte[] body) {
        try {
            assertThat(Json.request(body, Body.class)).isNotNull();
        } catch (Refusal refusal) {
            assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID);
            assertThat(refusal.detail()).doesNotContain("java", "jackson");
        }
    }

    private static Body request(String json) {
        return Json.request(json.getBytes(UTF_8), Body.class);
    }
}
