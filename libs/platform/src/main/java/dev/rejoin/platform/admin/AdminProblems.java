package dev.rejoin.platform.admin;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import java.util.stream.Collectors;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointProperties;
import org.springframework.boot.actuate.endpoint.web.WebEndpointsSupplier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.web.ErrorResponse;

/** The refusals of admin requests that reach no operation, on either web stack. */
public final class AdminProblems {
    /** Marks a request that a gateway has passed on. */
    public static final String RELAYED = "X-Rejoin-Relayed";

    private final WebEndpointsSupplier endpoints;
    private final String basePath;

    AdminProblems(WebEndpointsSupplier endpoints, WebEndpointProperties properties) {
        this.endpoints = endpoints;
        this.basePath = properties.getBasePath();
    }

    public static Refusal unauthenticated(HttpHeaders request) {
        return new Refusal(
                ErrorCode.BAD_CREDENTIALS,
                request.containsHeader(RELAYED)
                        ? "The gateway and the service must have the same " + AdminToken.SETTING + "."
                        : "This needs the header 'Authorization: Bearer <admin token>', with the right token.");
    }

    /** For Spring's own 4xx answers. */
    public Refusal of(ErrorResponse error, String path, HttpHeaders request) {
        return switch (error.getStatusCode().value()) {
            case 404 -> notFound(path, request);
            case 405 ->
                methodNotAllowed(error.getHeaders().getAllow().stream()
                        .map(HttpMethod::name)
                        .sorted()
                        .collect(Collectors.joining(", ")));
            case 413 -> AdminJson.tooLarge();
            default -> Refusal.invalid(requireNonNullElse(error.getBody().getDetail(), "The request is malformed."));
        };
    }

    public static Refusal methodNotAllowed(String allowed) {
        return new Refusal(ErrorCode.METHOD_NOT_ALLOWED, "This path takes " + allowed + ".")
                .withHeader("Allow", allowed);
    }

    /** The segment after {@code /actuator}, or nothing. */
    public String endpointIn(String path) {
        return path.startsWith(basePath + "/")
                ? path.substring(basePath.length() + 1).split("/", -1)[0]
                : "";
    }

    private Refusal notFound(String path, HttpHeaders request) {
        String name = endpointIn(path);
        String paths = endpoints.getEndpoints().stream()
                .filter(endpoint -> endpoint.getRootPath().equals(name))
                .flatMap(endpoint -> endpoint.getOperations().stream())
                .map(operation ->
                        basePath + "/" + operation.getRequestPredicate().getPath())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        if (!paths.isEmpty()) {
            return Refusal.notFound("This endpoint has the paths " + paths + ".");
        }
        if (request.containsHeader(RELAYED)) {
            return Refusal.unavailable("The gateway looked for " + InputChecks.quote(name)
                    + " at another application's admin port. Check its settings rejoin.admin.services.*.");
        }
        return Refusal.notFound("There is no such endpoint here. GET " + basePath
                + " lists them, and the gateway's admin port has them all.");
    }
}
