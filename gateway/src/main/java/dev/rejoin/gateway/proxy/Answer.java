package dev.rejoin.gateway.proxy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.reply.RefusalReply;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Mono;

/** A whole answer. Its body may be shared. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares answers.
public record Answer(int status, Map<String, String> headers, byte[] body) {
    public static Answer ok(String type, byte[] body) {
        return new Answer(200, Map.of(HttpHeaders.CONTENT_TYPE, type), body);
    }

    public static Answer of(Refusal refusal) {
        return of(RefusalReply.of(refusal));
    }

    /** In the form that the caller of this path understands. */
    public static Answer of(Refusal refusal, String path) {
        return of(RefusalReply.of(refusal, path));
    }

    private static Answer of(RefusalReply reply) {
        return new Answer(reply.status(), reply.headers(), reply.body());
    }

    public Mono<Void> writeTo(ServerHttpResponse response) {
        response.setRawStatusCode(status);
        headers.forEach(response.getHeaders()::set);
        if (status == HttpStatus.NOT_MODIFIED.value()) {
            // A length of 0 would tell a cache that its copy is empty.
            return response.setComplete();
        }
        // GameSpy's HTTP client finds this header only in Spring's letter case, and Reactor Netty has another.
        response.getHeaders().setContentLength(body.length);
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
