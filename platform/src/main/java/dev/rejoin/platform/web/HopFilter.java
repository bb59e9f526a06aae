package dev.rejoin.platform.web;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.RequestLog;
import dev.rejoin.platform.hop.Secret;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.MDC;
import org.springframework.web.filter.OncePerRequestFilter;

/** Lets in only requests that carry the deployment's secret, and puts their id on the log. */
final class HopFilter extends OncePerRequestFilter {
    private final Secret secret;

    HopFilter(Secret secret) {
        this.secret = secret;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!secret.matches(request.getHeader(Hop.SECRET))) {
            ProblemAdvice.write(
                    Refusal.forbidden(
                            "This is a Rejoin service. It answers only its gateway, which must have the same rejoin.secret."),
                    response);
            return;
        }
        try (MDC.MDCCloseable ignored = MDC.putCloseable(RequestLog.REQUEST_ID, request.getHeader(Hop.REQUEST_ID))) {
            chain.doFilter(request, response);
        }
    }
}
