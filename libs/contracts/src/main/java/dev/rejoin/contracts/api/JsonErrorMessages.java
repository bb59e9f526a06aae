package dev.rejoin.contracts.api;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says what is wrong with a request's JSON in the API's terms, not in Java's. */
final class JsonErrorMessages {
    private JsonErrorMessages() {}

    static String ofSyntax(JacksonException failure) {
        if (failure instanceof StreamConstraintsException) {
            return "The request body nests too deeply, or has a name or a number that is too long.";
        }
        TokenStreamLocation at = failure.getLocation();
        String where = at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
        // Jackson's own text may quote the body, and the body may hold a password.
        String message = String.valueOf(failure.getOriginalMessage());
        String cause;
        if (failure instanceof UnexpectedEndOfInputException) {
            cause = ": it ends too early";
        } else if (message.startsWith("Duplicate")) {
            cause = ": a field is given twice";
        } else if (message.startsWith("Trailing")) {
            cause = ": text follows the object";
        } else if (message.contains("UTF-")) {
            cause = ": it is not UTF-8";
        } else {
            cause = "";
        }
        return "The request body is not valid JSON" + where + cause + ".";
    }

    static String ofField(JacksonException failure) {
        String field = InputChecks.quote(path(failure));
        if (failure instanceof UnrecognizedPropertyException unknown) {
            Collection<Object> known = requireNonNullElse(unknown.getKnownPropertyIds(), List.of());
            return "%s is not a field here. The fields are: %s."
                    .formatted(
                            field, known.stream().map(String::valueOf).sorted().collect(Collectors.joining(", ")));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputCoercionException) {
                return field + " is a number out of range.";
            }
        }
        if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return field + " must be " + describe(mismatch.getTargetType()) + ".";
        }
        return field + " has a value that cannot be read.";
    }

    private static String path(JacksonException failure) {
        StringBuilder path = new StringBuilder();
        for (JacksonException.Reference step : failure.getPath()) {
            if (step.getPropertyName() == null) {
                path.append('[').append(step.getIndex()).append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
            }
        }
        return path.toString();
    }

    private static String describe(Class<?> type) {
        if (type == String.class) {
            return "a string";
        }
        if (type == Boolean.class || type == boolean.class) {
            return "true or false";
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a whole number";
        }
        return Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }
}
