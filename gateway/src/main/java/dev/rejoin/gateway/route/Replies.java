package dev.rejoin.gateway.route;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.error.Refusal;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Mono;

/** Writes the gateway's own answers, always with a length, as HTTP/1.0 clients need. */
public final class Replies {
    private Replies() {}

    public static Mono<Void> send(ServerHttpResponse response, MediaType type, byte[] body) {
        response.getHeaders().setContentType(type);
        response.getHeaders().setContentLength(body.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }

    public static Mono<Void> refuse(ServerHttpResponse response, Refusal refusal) {
        response.setRawStatusCode(refusal.code().status());
        refusal.headers().forEach(response.getHeaders()::set);
        return send(response, MediaType.APPLICATION_PROBLEM_JSON, Json.bytes(refusal.problem()));
    }
}
