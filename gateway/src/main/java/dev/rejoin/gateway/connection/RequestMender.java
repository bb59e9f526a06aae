package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends what old HTTP stacks send loosely. What cannot be read gets a {@link Refusal} as its decoder result. */
@ChannelHandler.Sharable
final class RequestMender extends ChannelInboundHandlerAdapter {
    static final RequestMender INSTANCE = new RequestMender();
    static final int MAX_LINE_BYTES = 8192;
    static final int MAX_HEADER_BYTES = 16_384;

    private static final Pattern ABSOLUTE = Pattern.compile("(?is)https?://([^/?#]*)(.*)");
    private static final String PLAIN_PUNCTUATION = "-._~!$&'()*+,;=:@/?%";

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            try {
                mend(request);
            } catch (Refusal refusal) {
                request.setDecoderResult(DecoderResult.failure(refusal));
            }
        }
        context.fireChannelRead(message);
    }

    private static void mend(HttpRequest request) {
        Throwable failure = request.decoderResult().cause();
        if (failure instanceof TooLongHttpLineException) {
            throw new Refusal(ErrorCode.TOO_LARGE, "The request line may have " + MAX_LINE_BYTES + " bytes.");
        } else if (failure instanceof TooLongHttpHeaderException) {
            throw new Refusal(ErrorCode.TOO_LARGE, "The headers may have " + MAX_HEADER_BYTES + " bytes.");
        }
        String target = request.uri();
        if (failure != null || !target.startsWith("/")) {
            Matcher absolute = ABSOLUTE.matcher(target);
            if (failure != null || !absolute.matches()) {
                throw Refusal.invalid(
                        "The request is not well-formed HTTP/1.0 or 1.1. Check its first line and its headers.");
            }
            request.headers().set(HttpHeaderNames.HOST, absolute.group(1));
            target = absolute.group(2).startsWith("/") ? absolute.group(2) : "/" + absolute.group(2);
        }
        request.setUri(escaped(target));
        // Spring would answer a CORS preflight itself, and could fail on an unreadable type, cookie or host.
        request.headers()
                .remove(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD)
                .remove(HttpHeaderNames.CONTENT_TYPE)
                .remove(HttpHeaderNames.COOKIE);
        if (HostHeader.parse(request.headers().get(HttpHeaderNames.HOST, "")).isEmpty()) {
            request.headers().remove(HttpHeaderNames.HOST);
        }
    }

    /** Percent-encodes what a URL may not hold, such as the {@code >} of a filter. Each character is one byte. */
    private static String escaped(String target) {
        StringBuilder escaped = new StringBuilder(target.length());
        for (int i = 0; i < target.length(); i++) {
            char c = target.charAt(i);
            if (c == '%'
                    && !(i + 2 < target.length()
                            && HexFormat.isHexDigit(target.charAt(i + 1))
                            && HexFormat.isHexDigit(target.charAt(i + 2)))) {
                throw Refusal.invalid(
                        "The URL has a '%' that two hexadecimal digits do not follow. Write a percent sign as %25.");
            }
            if (c < 0x80 && (Character.isLetterOrDigit(c) || PLAIN_PUNCTUATION.indexOf(c) >= 0)) {
                escaped.append(c);
            } else {
                escaped.append('%').append(HexFormat.of().toHexDigits((byte) c));
            }
        }
        return escaped.toString();
    }
}
