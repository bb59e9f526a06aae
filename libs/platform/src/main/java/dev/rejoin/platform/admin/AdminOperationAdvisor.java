package dev.rejoin.platform.admin;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.Refusal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.EndpointId;
import org.springframework.boot.actuate.endpoint.InvocationContext;
import org.springframework.boot.actuate.endpoint.OperationType;
import org.springframework.boot.actuate.endpoint.SecurityContext;
import org.springframework.boot.actuate.endpoint.invoke.OperationInvoker;
import org.springframework.boot.actuate.endpoint.invoke.OperationInvokerAdvisor;
import org.springframework.boot.actuate.endpoint.invoke.OperationParameter;
import org.springframework.boot.actuate.endpoint.invoke.OperationParameters;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.context.ApplicationListener;
import tools.jackson.databind.JsonNode;

/**
 * Lets an operation take a {@link Paging} and a record named {@code body}, and refuses the arguments that it does not
 * take. Only health answers before the application has started.
 */
final class AdminOperationAdvisor implements OperationInvokerAdvisor, ApplicationListener<ApplicationReadyEvent> {
    private volatile boolean started;

    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        started = true;
    }

    @Override
    public OperationInvoker apply(
            EndpointId endpoint, OperationType type, OperationParameters parameters, OperationInvoker invoker) {
        if (endpoint.equals(HealthEndpoint.ID)) {
            return invoker;
        }
        return context -> {
            if (!started) {
                throw Refusal.unavailable("Rejoin is still starting.");
            }
            return invoker.invoke(checked(parameters, context));
        };
    }

    private static InvocationContext checked(OperationParameters parameters, InvocationContext context) {
        Map<String, Object> unused = new HashMap<>(context.getArguments());
        JsonNode body = unused.get(AdminJson.BODY) instanceof JsonNode tree ? tree : null;
        unused.remove(AdminJson.BODY, body);
        InvocationContext result = context;
        for (OperationParameter parameter : parameters) {
            String name = parameter.getName();
            if (name.equals(AdminJson.BODY)) {
                if (body == null) {
                    throw Refusal.invalid("The request body must be a JSON object.");
                }
                // Reading the record refuses those that it does not have, before the operation runs.
                body.propertyNames().forEach(unused::remove);
            } else if (parameter.getType() == Paging.class) {
                Map<String, Object> arguments = new HashMap<>(context.getArguments());
                arguments.put(name, paging(unused));
                result = new InvocationContext(SecurityContext.NONE, arguments);
            } else if (!context.canResolve(parameter.getType())) {
                unused.remove(name);
                if (parameter.isMandatory()) {
                    InputChecks.required(name, context.getArguments().get(name));
                }
            }
        }
        // A misspelt filter would otherwise list everyone.
        unused.keySet().stream().findFirst().ifPresent(name -> {
            throw Refusal.invalid("There is no parameter " + InputChecks.quote(name) + " here.");
        });
        return result;
    }

    private static Paging paging(Map<String, Object> arguments) {
        String limit = take("limit", arguments);
        return Paging.of(limit == null ? null : AdminParameterMapper.number("limit", limit), take("after", arguments));
    }

    private static @Nullable String take(String name, Map<String, Object> arguments) {
        Object value = arguments.remove(name);
        if (value == null || value instanceof String) {
            return (String) value;
        }
        throw AdminParameterMapper.givenTwice(name);
    }
}
