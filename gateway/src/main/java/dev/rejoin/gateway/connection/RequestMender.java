package dev.rejoin.gateway.connection;

import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.ReferenceCountUtil;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands behind the HTTP decoder. It mends what old HTTP stacks send loosely, and marks what cannot be read, so that it gets a problem document.
 */
@ChannelHandler.Sharable
final class RequestMender extends ChannelInboundHandlerAdapter {
    static final int MAX_LINE_BYTES = 8192;
    static final int MAX_HEADER_BYTES = 16_384;

    private static final String FAULT = "X-Rejoin-Fault";
    private static final Pattern ABSOLUTE = Pattern.compile("(?is)https?://([^/?#]*)(.*)");
    private static final String PLAIN_PUNCTUATION = "-._~!$&'()*+,;=:@/?%";

    private enum Fault {
        LONG_LINE(Code.TOO_LARGE, "The request line may have " + MAX_LINE_BYTES + " bytes."),
        LONG_HEADERS(Code.TOO_LARGE, "The headers may have " + MAX_HEADER_BYTES + " bytes."),
        NOT_HTTP(Code.INVALID, "The request is not well-formed HTTP/1.0 or 1.1. Check its first line and its headers."),
        BAD_ESCAPE(
                Code.INVALID,
                "The URL has a '%' that two hexadecimal digits do not follow. Write a percent sign as %25.");

        private final Code code;
        private final String detail;

        Fault(Code code, String detail) {
            this.code = code;
            this.detail = detail;
        }
    }

    static void refuseIfBroken(HttpRequest request) {
        String name = request.headers().get(FAULT);
        if (name != null) {
            Fault fault = Fault.valueOf(name);
            throw new Refusal(fault.code, fault.detail);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            Throwable failure = request.decoderResult().cause();
            if (failure != null) {
                ReferenceCountUtil.release(message);
                context.fireChannelRead(standIn(failure));
                return;
            }
            mend(request);
        }
        context.fireChannelRead(message);
    }

    /** The decoder discards all that follows a failure, so this is the connection's last request. */
    private static HttpRequest standIn(Throwable failure) {
        Fault fault = failure instanceof TooLongHttpLineException
                ? Fault.LONG_LINE
                : failure instanceof TooLongHttpHeaderException ? Fault.LONG_HEADERS : Fault.NOT_HTTP;
        HttpRequest request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/");
        request.headers().set(FAULT, fault.name()).set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        return request;
    }

    private static void mend(HttpRequest request) {
        // Spring would answer a CORS preflight itself, and refuse an unreadable type or host without saying why.
        request.headers()
                .remove(FAULT)
                .remove(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD)
                .remove(HttpHeaderNames.CONTENT_TYPE);
        String target = request.uri();
        if (!target.startsWith("/")) {
            Matcher absolute = ABSOLUTE.matcher(target);
            if (!absolute.matches()) {
                mark(request, Fault.NOT_HTTP);
                return;
            }
            request.headers().set(HttpHeaderNames.HOST, absolute.group(1));
            target = absolute.group(2).startsWith("/") ? absolute.group(2) : "/" + absolute.group(2);
        }
        String host = request.headers().get(HttpHeaderNames.HOST);
        if (host != null && HostHeader.parse(host).isEmpty()) {
            request.headers().remove(HttpHeaderNames.HOST);
        }
        escaped(target).ifPresentOrElse(request::setUri, () -> mark(request, Fault.BAD_ESCAPE));
    }

    private static void mark(HttpRequest request, Fault fault) {
        request.setUri("/").headers().set(FAULT, fault.name()).remove(HttpHeaderNames.HOST);
    }

    /** Percent-encodes what a URL may not hold, such as the {@code >} of a filter. Each character is one byte. */
    private static Optional<String> escaped(String target) {
        StringBuilder escaped = new StringBuilder(target.length());
        for (int i = 0; i < target.length(); i++) {
            char c = target.charAt(i);
            if (c == '%'
                    && !(i + 2 < target.length()
                            && HexFormat.isHexDigit(target.charAt(i + 1))
                            && HexFormat.isHexDigit(target.charAt(i + 2)))) {
                return Optional.empty();
            }
            if (c < 0x80 && (Character.isLetterOrDigit(c) || PLAIN_PUNCTUATION.indexOf(c) >= 0)) {
                escaped.append(c);
            } else {
                escaped.append('%').append(HexFormat.of().toHexDigits((byte) c));
            }
        }
        return Optional.of(escaped.toString());
    }
}
