package dev.rejoin.platform.web;

import dev.rejoin.platform.admin.AdminAuthenticationManager;
import dev.rejoin.platform.admin.AdminProblems;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.web.PathMappedEndpoints;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.access.ExceptionTranslationFilter;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.access.intercept.RequestMatcherDelegatingAuthorizationManager;
import org.springframework.security.web.authentication.preauth.AbstractPreAuthenticatedProcessingFilter;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.CacheControlHeadersWriter;
import org.springframework.security.web.header.writers.XContentTypeOptionsHeaderWriter;
import org.springframework.security.web.savedrequest.NullRequestCache;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.servletapi.SecurityContextHolderAwareRequestFilter;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;

/** Only health answers without the token. The chain is in the management context, so no player's request meets it. */
@Configuration(proxyBeanMethods = false)
class ServletAdminSecurity {
    @Bean
    @Order(0)
    FilterChainProxy adminSecurityFilter(AdminAuthenticationManager admins, PathMappedEndpoints endpoints)
            throws ServletException {
        AuthenticationEntryPoint askForToken = (request, response, failure) -> ProblemAdvice.write(
                AdminProblems.unauthenticated(new ServletServerHttpRequest(request).getHeaders()), response);
        SecurityContextHolderAwareRequestFilter principal = new SecurityContextHolderAwareRequestFilter();
        principal.afterPropertiesSet();
        FilterChainProxy security = new FilterChainProxy(new DefaultSecurityFilterChain(
                AnyRequestMatcher.INSTANCE,
                new HeaderWriterFilter(List.of(new CacheControlHeadersWriter(), new XContentTypeOptionsHeaderWriter())),
                new TokenFilter(admins),
                principal,
                new ExceptionTranslationFilter(askForToken, new NullRequestCache()),
                authorization(endpoints.getPath(HealthEndpoint.ID))));
        security.setRequestRejectedHandler((request, response, rejection) -> {
            HttpHeaders headers = new ServletServerHttpRequest(request).getHeaders();
            ProblemAdvice.write(admins.refusalOfMalformed(headers), response);
        });
        return security;
    }

    private static Filter authorization(@Nullable String health) {
        RequestMatcherDelegatingAuthorizationManager.Builder rules =
                RequestMatcherDelegatingAuthorizationManager.builder();
        if (health != null) {
            rules.requestMatchers(
                            PathPatternRequestMatcher.pathPattern(HttpMethod.GET, health + "/**"),
                            PathPatternRequestMatcher.pathPattern(HttpMethod.HEAD, health + "/**"))
                    .permitAll();
        }
        return new AuthorizationFilter(rules.anyRequest().authenticated().build());
    }

    /** A wrong token counts as none, so that health still answers. */
    private static final class TokenFilter extends AbstractPreAuthenticatedProcessingFilter {
        TokenFilter(AuthenticationManager admins) {
            setAuthenticationManager(admins);
            setSecurityContextRepository(new RequestAttributeSecurityContextRepository());
        }

        @Override
        protected Object getPreAuthenticatedPrincipal(HttpServletRequest request) {
            return AdminAuthenticationManager.ADMIN;
        }

        @Override
        protected @Nullable Object getPreAuthenticatedCredentials(HttpServletRequest request) {
            return request.getHeader(HttpHeaders.AUTHORIZATION);
        }
    }
}
