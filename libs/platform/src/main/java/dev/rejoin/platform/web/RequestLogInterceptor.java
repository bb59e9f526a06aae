package dev.rejoin.platform.web;

import dev.rejoin.contracts.internal.App;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.RequestLog;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Feeds the {@link RequestLog}. An asynchronous request passes twice, and completes once. */
record RequestLogInterceptor(App app) implements HandlerInterceptor {
    private static final String STARTED_AT = RequestLogInterceptor.class.getName();

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (RequestLog.isOn() && request.getAttribute(STARTED_AT) == null) {
            request.setAttribute(STARTED_AT, System.nanoTime());
        }
        return true;
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        if (request.getAttribute(STARTED_AT) instanceof Long startedAt) {
            RequestLog.answered(
                    app,
                    request.getHeader(InternalHeaders.REQUEST_ID),
                    request.getHeader(InternalHeaders.GAME),
                    request.getMethod() + " " + request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE),
                    response.getStatus(),
                    System.nanoTime() - startedAt);
        }
    }
}
