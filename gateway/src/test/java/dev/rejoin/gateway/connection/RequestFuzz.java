package dev.rejoin.gateway.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;

/** Raw HTTP, through Netty's decoder and the mender behind it. */
final class RequestFuzz {
    private RequestFuzz() {}

    static List<Target> targets() {
        return List.of(Target.ofText(
                "http-request",
                RequestFuzz::request,
                "GET /v1/servers?filter=a>1%20é HTTP/1.1\r\nHost: [2001:db8::1]:8080\r\n\r\n",
                "GET http://motd.gamespy.com:80?a HTTP/1.0\r\n\r\n"));
    }

    /** What passes makes a URI, which is how the services and the links in answers will read it. */
    private static boolean request(Sample sample) throws URISyntaxException {
        EmbeddedChannel channel = new EmbeddedChannel(
                new HttpRequestDecoder(RequestMender.MAX_LINE_BYTES, RequestMender.MAX_HEADER_BYTES, 8192),
                new RequestMender());
        try {
            channel.writeInbound(Unpooled.wrappedBuffer(sample.bytes()));
            boolean accepted = false;
            for (Object message : channel.inboundMessages()) {
                if (message instanceof HttpRequest request
                        && request.decoderResult().isFailure()) {
                    assertThat(request.decoderResult().cause()).isInstanceOf(Refusal.class);
                } else if (message instanceof HttpRequest request) {
                    String host = HostHeader.parse(request.headers().get(HttpHeaderNames.HOST, ""))
                            .map(HostHeader::withPort)
                            .orElse("none");
                    URI uri = new URI("http://" + host + request.uri());
                    assertThat(uri.getRawPath()).startsWith("/");
                    assertThat(uri.getRawFragment()).isNull();
                    assertThat(new BodilessRequest(uri).getQueryParams().getFirst("x".repeat(sample.length())))
                            .isNull();
                    assertThat(new BodilessRequest(uri).getPath().value()).isEqualTo(uri.getRawPath());
                    accepted = true;
                }
            }
            return accepted;
        } finally {
            channel.finishAndReleaseAll();
        }
    }
}
