package dev.rejoin.gateway.web;

import dev.rejoin.gateway.proxy.Answer;
import java.io.IOException;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Answers with the OpenAPI document, as the jar holds it. */
@Component
public class ApiDocumentFilter implements GatewayFilter {
    private final Answer document;

    ApiDocumentFilter() throws IOException {
        ClassPathResource yaml = new ClassPathResource("rejoin/openapi.yaml", ApiDocumentFilter.class.getClassLoader());
        document = Answer.ok("application/yaml", yaml.getContentAsByteArray());
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return document.writeTo(exchange.getResponse());
    }
}
