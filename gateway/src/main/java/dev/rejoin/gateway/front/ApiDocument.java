package dev.rejoin.gateway.front;

import dev.rejoin.gateway.route.Replies;
import java.io.IOException;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The OpenAPI document, as the jar holds it. */
@Component
class ApiDocument {
    private final byte[] yaml;

    ApiDocument() throws IOException {
        yaml = new ClassPathResource("rejoin/openapi.yaml", ApiDocument.class.getClassLoader()).getContentAsByteArray();
    }

    Mono<Void> writeTo(ServerHttpResponse response) {
        return Replies.send(response, MediaType.APPLICATION_YAML, yaml);
    }
}
