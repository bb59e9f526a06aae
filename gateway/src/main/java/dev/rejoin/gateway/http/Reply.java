package dev.rejoin.gateway.http;

import dev.rejoin.platform.api.Json;
import dev.rejoin.platform.error.Refusal;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;

/** A whole answer. It is sent once, though its body may be shared. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares replies.
public record Reply(int status, HttpHeaders headers, byte[] body) {
    private static final byte[] NOTHING = {};

    /** Its headers are not checked for line breaks, so none may come from a client. */
    public static Reply of(int status) {
        return new Reply(
                status,
                DefaultHttpHeadersFactory.headersFactory().withValidation(false).newHeaders(),
                NOTHING);
    }

    public static Reply of(Refusal refusal) {
        Reply reply = of(refusal.code().status());
        refusal.headers().forEach(reply::with);
        return new Reply(reply.status, reply.headers, Json.bytes(refusal.problem()));
    }

    public Reply with(CharSequence header, CharSequence value) {
        headers.set(header, value);
        return this;
    }

    /** GameSpy's HTTP client finds this header only in this letter case, and without it waits for the connection to end. */
    void stateLength() {
        headers.setInt("Content-Length", body.length);
    }

    public Reply withBody(CharSequence type, byte[] content) {
        return new Reply(status, headers.set(HttpHeaderNames.CONTENT_TYPE, type), content);
    }
}
