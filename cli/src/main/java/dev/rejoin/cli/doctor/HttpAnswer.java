package dev.rejoin.cli.doctor;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.error.ErrorCode;
import java.net.http.HttpHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** An HTTP answer, from Rejoin or from whatever stands in its place. */
record HttpAnswer(int status, HttpHeaders headers, String body) {
    /** A missing node if the body is not JSON. */
    JsonNode json() {
        try {
            return Json.mapper().readTree(body);
        } catch (JacksonException e) {
            return Json.mapper().missingNode();
        }
    }

    String text(String field) {
        return json().path(field).asString("");
    }

    boolean is(ErrorCode code) {
        return status == code.status() && text("code").equals(code.wireName());
    }

    /** For a report. */
    String summary() {
        return ("HTTP " + status + " " + text("detail")).strip();
    }
}
