package dev.rejoin.platform.admin;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.InvocationContext;
import org.springframework.boot.actuate.endpoint.OperationArgumentResolver;
import org.springframework.boot.actuate.endpoint.SecurityContext;
import org.springframework.boot.actuate.endpoint.annotation.AbstractDiscoveredOperation;
import org.springframework.boot.actuate.endpoint.invoke.OperationParameter;
import org.springframework.boot.actuate.endpoint.web.EndpointMediaTypes;
import org.springframework.boot.actuate.endpoint.web.WebOperation;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpointDiscoverer;
import org.springframework.context.ApplicationContext;
import org.springframework.util.function.SingletonSupplier;

/**
 * Runs the operations of one application's {@code @Endpoint} beans, by the rules of the public API. An operation may
 * take selectors, nullable query parameters, a {@link Paging}, and a record named {@code body}.
 */
final class Operations {
    private static final String BODY = "body";
    private final GameCatalogue catalogue;
    /** Found at the first request, which keeps that work out of the start. */
    private final SingletonSupplier<Map<String, Collection<WebOperation>>> byEndpoint;

    Operations(ApplicationContext context, GameCatalogue catalogue) {
        this.catalogue = catalogue;
        this.byEndpoint = SingletonSupplier.of(() -> new WebEndpointDiscoverer(
                        context,
                        this::convert,
                        EndpointMediaTypes.DEFAULT,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of())
                .getEndpoints().stream()
                        .collect(Collectors.toMap(
                                endpoint -> endpoint.getRootPath(), endpoint -> endpoint.getOperations())));
    }

    Set<String> endpoints() {
        return byEndpoint.obtain().keySet();
    }

    AdminReply run(AdminRequest request) {
        List<String> path = request.path();
        Collection<WebOperation> all = requireNonNull(byEndpoint.obtain().get(path.get(0)));
        List<WebOperation> fitting = all.stream()
                .filter(operation -> templateOf(operation).size() == path.size())
                .toList();
        if (fitting.isEmpty()) {
            throw Refusal.notFound("This endpoint has the paths "
                    + all.stream()
                            .map(operation -> "/actuator/"
                                    + operation.getRequestPredicate().getPath())
                            .distinct()
                            .sorted()
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        WebOperation operation = fitting.stream()
                .filter(candidate -> methodOf(candidate).equals(request.method()))
                .findFirst()
                .orElseThrow(() -> {
                    String allowed =
                            fitting.stream().map(Operations::methodOf).sorted().collect(Collectors.joining(", "));
                    return new Refusal(Code.METHOD_NOT_ALLOWED, "This path takes " + allowed + ".")
                            .withHeader("Allow", allowed);
                });
        Object result = operation.invoke(invocation(operation, request));
        if (result == null) {
            return new AdminReply(204, Map.of(), "");
        }
        return result instanceof AdminReply reply ? reply : AdminReply.json(200, result);
    }

    private static InvocationContext invocation(WebOperation operation, AdminRequest request) {
        Map<String, Object> arguments = new HashMap<>();
        Map<String, String> query = request.query();
        Paging paging = null;
        for (OperationParameter parameter :
                ((AbstractDiscoveredOperation) operation).getOperationMethod().getParameters()) {
            String name = parameter.getName();
            int segment = templateOf(operation).indexOf("{" + name + "}");
            if (segment >= 0) {
                arguments.put(name, request.path().get(segment));
            } else if (name.equals(BODY)) {
                arguments.put(name, request.bytes());
            } else if (parameter.getType() == Paging.class) {
                String limit = query.remove("limit");
                paging = Paging.of(limit == null ? null : number("limit", limit), query.remove("after"));
            } else if (query.containsKey(name) || parameter.isMandatory()) {
                arguments.put(name, Input.required(name, query.remove(name)));
            }
        }
        // A misspelt filter would otherwise list everyone.
        query.keySet().stream().findFirst().ifPresent(name -> {
            throw Refusal.invalid("There is no parameter " + Input.quote(name) + " here.");
        });
        Paging page = paging;
        return new InvocationContext(
                SecurityContext.NONE,
                arguments,
                OperationArgumentResolver.of(Paging.class, () -> requireNonNull(page)));
    }

    private @Nullable Object convert(OperationParameter parameter, @Nullable Object value) {
        if (value instanceof byte[] body) {
            return Json.request(body, parameter.getType());
        }
        if (!(value instanceof String text)) {
            return value;
        }
        if (parameter.getType() == Game.class) {
            return catalogue
                    .byId(text)
                    .orElseThrow(() -> new Refusal(
                            Code.UNKNOWN_GAME,
                            "There is no game " + Input.quote(text) + ". The games are: "
                                    + catalogue.all().stream().map(Game::id).collect(Collectors.joining(", ")) + "."));
        }
        return parameter.getType() == String.class
                ? Input.line(parameter.getName(), text, 1024)
                : number(parameter.getName(), text);
    }

    private static Integer number(String name, String text) {
        try {
            return Integer.valueOf(text);
        } catch (NumberFormatException e) {
            throw Refusal.invalid("'%s' must be a whole number of 32 bits, not %s.".formatted(name, Input.quote(text)));
        }
    }

    private static List<String> templateOf(WebOperation operation) {
        return List.of(operation.getRequestPredicate().getPath().split("/", -1));
    }

    private static String methodOf(WebOperation operation) {
        return operation.getRequestPredicate().getHttpMethod().name();
    }
}
