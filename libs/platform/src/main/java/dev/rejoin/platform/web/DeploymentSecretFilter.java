package dev.rejoin.platform.web;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.DeploymentSecret;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.RequestLog;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.MDC;
import org.springframework.web.filter.OncePerRequestFilter;

/** Lets in only requests that carry the deployment's secret, and puts their id on the log. */
final class DeploymentSecretFilter extends OncePerRequestFilter {
    private final DeploymentSecret secret;

    DeploymentSecretFilter(DeploymentSecret secret) {
        this.secret = secret;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!secret.matches(request.getHeader(InternalHeaders.SECRET))) {
            ProblemAdvice.write(
                    Refusal.forbidden(
                            "This is a Rejoin service. It answers only its gateway, which must have the same rejoin.secret."),
                    response);
            return;
        }
        try (MDC.MDCCloseable ignored =
                MDC.putCloseable(RequestLog.REQUEST_ID, request.getHeader(InternalHeaders.REQUEST_ID))) {
            chain.doFilter(request, response);
        }
    }
}
