package dev.rejoin.gateway.connection;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.AcceptFailureLog;
import dev.rejoin.platform.net.EventLoops;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;

/**
 * Adds this package's handlers to Reactor Netty's pipeline. It is no {@code NettyServerCustomizer}, as a management
 * server would inherit that, and Spring Boot's own limit on headers would come after it.
 */
@Component
class PublicPortCustomizer implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory> {
    private static final int READ_BYTES = 8192;

    /** In the kernel's backlog, chat would wait behind everything else, and an overload could not be seen or refused. */
    private static final int ACCEPTED_PER_TURN = 512;

    private final ConnectionQuotas quotas;
    private final RefusalCounter refusals;
    private final Limits limits;
    private final boolean secure;

    PublicPortCustomizer(
            PublicPortProperties properties,
            TrustedProxies proxies,
            Limits limits,
            RateLimiter limiter,
            RefusalCounter refusals,
            MeterRegistry meters) {
        this.quotas = new ConnectionQuotas(
                limits, limiter, proxies::contains, Runtime.getRuntime().maxMemory());
        this.refusals = refusals;
        this.limits = limits;
        this.secure = properties.tls().isEnabled();
        meters.gauge("rejoin.gateway.connections", quotas, ConnectionQuotas::connections);
    }

    @Override
    public void customize(NettyReactiveWebServerFactory factory) {
        if (secure) {
            factory.setSsl(Ssl.forBundle(TlsBundlePostProcessor.BUNDLE));
        }
        factory.addServerCustomizers(server -> server.httpRequestDecoder(
                        decoder -> decoder.maxInitialLineLength(RequestMender.MAX_LINE_BYTES)
                                .maxHeaderSize(RequestMender.MAX_HEADER_BYTES))
                // RequestQueue has a lower limit, and answers what came before it.
                .maxPipelineDepth(Integer.MAX_VALUE)
                .option(ChannelOption.RECVBUF_ALLOCATOR, EventLoops.acceptingUpTo(ACCEPTED_PER_TURN))
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(READ_BYTES))
                .doOnBound(bound -> AcceptFailureLog.loggedAheadOfAcceptor(bound.channel()))
                .doOnChannelInit((observer, channel, remote) -> admit(channel)));
    }

    private void admit(Channel channel) {
        try {
            new ClientConnection(channel, quotas, quotas.admit(channel), limits, refusals).addTo(channel.pipeline());
        } catch (Refusal refusal) {
            turnAway(channel, refusals.countedProblem(refusal));
        }
    }

    /** Nothing is read. Over TLS nothing is said either, as the handshake would be the dearest part. */
    private void turnAway(Channel channel, FullHttpResponse problem) {
        if (!secure) {
            ResponseWriter.stamp(problem, ClientConnection.newRequestId());
            HttpUtil.setKeepAlive(problem, false);
            Object unused =
                    channel.pipeline().context(NettyPipeline.HttpTrafficHandler).writeAndFlush(problem);
        }
        Object unused = channel.close();
    }
}
