package dev.rejoin.gateway.admin;

import dev.rejoin.platform.admin.AdminAuthenticationManager;
import dev.rejoin.platform.admin.AdminProblems;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.security.authentication.ReactiveAuthenticationManager;
import org.springframework.security.authorization.AuthenticatedReactiveAuthorizationManager;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.server.MatcherSecurityWebFilterChain;
import org.springframework.security.web.server.WebFilterChainProxy;
import org.springframework.security.web.server.authentication.AuthenticationWebFilter;
import org.springframework.security.web.server.authorization.AuthorizationWebFilter;
import org.springframework.security.web.server.authorization.DelegatingReactiveAuthorizationManager;
import org.springframework.security.web.server.authorization.ExceptionTranslationWebFilter;
import org.springframework.security.web.server.header.CacheControlServerHttpHeadersWriter;
import org.springframework.security.web.server.header.CompositeServerHttpHeadersWriter;
import org.springframework.security.web.server.header.ContentTypeOptionsServerHttpHeadersWriter;
import org.springframework.security.web.server.header.HttpHeaderWriterWebFilter;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcherEntry;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/** Only health answers without the token. The chain is in the management context, so no player's request meets it. */
final class ReactiveAdminSecurity {
    private ReactiveAdminSecurity() {}

    static WebFilter filter(AdminAuthenticationManager admins, @Nullable String health) {
        ExceptionTranslationWebFilter askForToken = new ExceptionTranslationWebFilter();
        askForToken.setAuthenticationEntryPoint((exchange, failure) ->
                Mono.error(AdminProblems.unauthenticated(exchange.getRequest().getHeaders())));
        WebFilterChainProxy security = new WebFilterChainProxy(new MatcherSecurityWebFilterChain(
                ServerWebExchangeMatchers.anyExchange(),
                List.of(
                        new HttpHeaderWriterWebFilter(new CompositeServerHttpHeadersWriter(
                                new CacheControlServerHttpHeadersWriter(),
                                new ContentTypeOptionsServerHttpHeadersWriter())),
                        authentication(admins),
                        askForToken,
                        authorization(health))));
        security.setExchangeRejectedHandler((exchange, rejection) ->
                Mono.error(admins.refusalOfMalformed(exchange.getRequest().getHeaders())));
        return security;
    }

    /** A wrong token counts as none, so that health still answers. */
    private static WebFilter authentication(AdminAuthenticationManager admins) {
        ReactiveAuthenticationManager manager = request -> Mono.fromSupplier(() -> admins.authenticate(request));
        AuthenticationWebFilter filter = new AuthenticationWebFilter(manager);
        filter.setServerAuthenticationConverter(exchange -> Mono.justOrEmpty(
                        exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION))
                .map(header -> new PreAuthenticatedAuthenticationToken(AdminAuthenticationManager.ADMIN, header)));
        filter.setAuthenticationFailureHandler(
                (failed, failure) -> failed.getChain().filter(failed.getExchange()));
        return filter;
    }

    private static WebFilter authorization(@Nullable String health) {
        DelegatingReactiveAuthorizationManager.Builder rules = DelegatingReactiveAuthorizationManager.builder();
        if (health != null) {
            for (HttpMethod method : List.of(HttpMethod.GET, HttpMethod.HEAD)) {
                rules.add(new ServerWebExchangeMatcherEntry<>(
                        ServerWebExchangeMatchers.pathMatchers(method, health + "/**"),
                        (anyone, request) -> Mono.just(new AuthorizationDecision(true))));
            }
        }
        rules.add(new ServerWebExchangeMatcherEntry<>(
                ServerWebExchangeMatchers.anyExchange(), AuthenticatedReactiveAuthorizationManager.authenticated()));
        return new AuthorizationWebFilter(rules.build());
    }
}
