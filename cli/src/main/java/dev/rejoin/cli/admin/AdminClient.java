package dev.rejoin.cli.admin;

import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpRequest.BodyPublishers.ofByteArray;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.cli.terminal.CommandException;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.internal.InternalHeaders;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls an admin port. */
final class AdminClient {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private final String url;
    private final String token;

    /** An answer without a body has an empty object. */
    record Answer(int status, JsonNode body) {}

    AdminClient(String url, String token) {
        this.url = url;
        this.token = token;
    }

    Answer send(String method, String target, @Nullable Object body) {
        try {
            HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/actuator/" + target))
                    .method(method, body == null ? noBody() : ofByteArray(Json.bytes(body)))
                    .header("Authorization", "Bearer " + token)
                    .header("Content-Type", "application/json")
                    .timeout(TIMEOUT)
                    .build();
            HttpResponse<String> response = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .connectTimeout(CONNECT_TIMEOUT)
                    .build()
                    .send(request, HttpResponse.BodyHandlers.ofString());
            if (response.headers().firstValue(InternalHeaders.REQUEST_ID).isPresent() && response.statusCode() == 404) {
                throw new CommandException(
                        url + " is the players' port. Give the admin port, which is 8081 unless it was moved.");
            }
            return new Answer(
                    response.statusCode(),
                    Json.read(response.statusCode() == 204 ? "{}" : response.body(), JsonNode.class));
        } catch (JacksonException | IllegalArgumentException e) {
            throw new CommandException(url + " is not Rejoin's admin port.", e);
        } catch (HttpTimeoutException e) {
            throw new CommandException(
                    "No answer from " + url + " in time. The audit log shows whether the command took effect.", e);
        } catch (IOException e) {
            String reason = requireNonNullElse(e.getMessage(), "cannot connect");
            throw new CommandException("No admin port answers at " + url + " (" + reason + ").", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted.", e);
        }
    }
}
