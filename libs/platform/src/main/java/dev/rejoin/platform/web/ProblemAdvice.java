package dev.rejoin.platform.web;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.reply.RefusalReply;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingPathVariableException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestTimeoutException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.multipart.MultipartException;

/** Turns whatever a controller throws into a problem document. */
@RestControllerAdvice
final class ProblemAdvice {
    private static final Logger log = LoggerFactory.getLogger(ProblemAdvice.class);

    @ExceptionHandler
    void refuse(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        write(RefusalReply.of(refusalFor(failure), request.getRequestURI()), response);
    }

    static void write(Refusal refusal, HttpServletResponse response) throws IOException {
        write(RefusalReply.of(refusal), response);
    }

    private static void write(RefusalReply reply, HttpServletResponse response) throws IOException {
        response.setStatus(reply.status());
        reply.headers().forEach(response::setHeader);
        response.setContentLength(reply.body().length);
        response.getOutputStream().write(reply.body());
    }

    private static Refusal refusalFor(Exception failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return Refusal.invalid("'%s' must be a whole number of 32 bits, not %s."
                    .formatted(mismatch.getName(), InputChecks.quote(String.valueOf(mismatch.getValue()))));
        }
        if (failure instanceof MissingServletRequestParameterException missing) {
            return Refusal.invalid("The parameter '" + missing.getParameterName() + "' is required.");
        }
        if (failure instanceof MissingPathVariableException missing) {
            return Refusal.invalid("'" + missing.getVariableName() + "' must not be blank.");
        }
        if (failure instanceof HttpMessageNotReadableException) {
            return Refusal.invalid("The request body must be a JSON object.");
        }
        if (failure instanceof MultipartException) {
            return Refusal.invalid("The body must be whole multipart/form-data, of at most 100 parts.");
        }
        if (failure instanceof InvalidParameterException) {
            return Refusal.invalid("The query string must be name=value pairs in percent-encoded UTF-8.");
        }
        if (failure instanceof AsyncRequestTimeoutException) {
            return Refusal.unavailable("The request took too long. It may still take effect.");
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return error.getStatusCode().value() == 404
                    ? Refusal.notFound("There is no such route.")
                    : Refusal.invalid(String.valueOf(error.getBody().getDetail()));
        }
        log.error("A request failed", failure);
        return Refusal.internal();
    }
}
