package dev.rejoin.gateway.http;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.AcceptFailures;
import dev.rejoin.platform.net.BindAddress;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.stereotype.Component;

/** The public port, {@code server.port}. It stops gracefully: what is under way is answered. */
@Component
public class HttpPort implements SmartLifecycle {
    /** Where Spring Boot's own web servers say which port they took. */
    public static final String NUMBER = "local.server.port";

    private static final String SETTING = "server.port";
    private static final int READ_BYTES = 8192;

    private final Transport transport;
    private final ConfigurableEnvironment environment;
    private final Connection.Terms terms;
    private final RequestMender mender = new RequestMender();

    /** Each set is used by its own loop alone. */
    private final Map<EventExecutor, Set<Connection>> connections = new HashMap<>();

    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private volatile @Nullable SslContext tls;
    private volatile @Nullable Channel listener;

    /** What stands behind the port. */
    public interface Handler {
        /** Must not block or throw. */
        void handle(Exchange exchange);

        /** Hears of what the port has refused by itself. */
        void refused(Refusal refusal);

        boolean isProxy(InetAddress peer);
    }

    HttpPort(
            Transport transport,
            Handler handler,
            Limits limits,
            RateLimiter limiter,
            ObjectProvider<SslBundles> bundles,
            ConfigurableEnvironment environment,
            MeterRegistry meters) {
        this.transport = transport;
        this.environment = environment;
        this.terms = new Connection.Terms(
                handler::handle,
                handler::refused,
                new Admissions(
                        limits, limiter, handler::isProxy, Runtime.getRuntime().maxMemory()),
                limits,
                () -> !isRunning());
        meters.gauge("rejoin.gateway.connections", terms.admissions(), Admissions::connections);
        if (TlsSettings.areGiven(environment)) {
            useCertificate(bundles.getObject().getBundle(TlsSettings.BUNDLE_NAME));
            bundles.getObject().addBundleUpdateHandler(TlsSettings.BUNDLE_NAME, this::useCertificate);
        }
        transport.loops().forEach(loop -> {
            connections.put(loop, new HashSet<>());
            Object unused = loop.scheduleAtFixedRate(() -> sweep(loop), 1, 1, TimeUnit.SECONDS);
        });
    }

    @Override
    public void start() {
        String port = environment.getProperty(SETTING, "8080").strip();
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 0xffff) {
            throw new IllegalArgumentException(SETTING + " must be from 0 to 65535, not " + Input.quote(port) + ".");
        }
        InetAddress ip = BindAddress.of(environment).ip();
        ChannelFuture binding = transport
                .server()
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(READ_BYTES))
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        welcome(channel);
                    }
                })
                .bind(ip, Integer.parseInt(port))
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new IllegalArgumentException(
                    "The gateway cannot listen on TCP %s (%s). Set %s to a free port, or %s to another address."
                            .formatted(
                                    Addresses.format(ip, Integer.parseInt(port)),
                                    binding.cause().getMessage(),
                                    SETTING,
                                    BindAddress.SETTING));
        }
        listener = AcceptFailures.loggedFor(binding.channel());
        int number = ((InetSocketAddress) binding.channel().localAddress()).getPort();
        environment.getPropertySources().addFirst(new MapPropertySource("gateway-port", Map.of(NUMBER, number)));
    }

    @Override
    public void stop() {
        stop(() -> {});
    }

    /** Spring waits for the callback as long as its shutdown timeout allows. */
    @Override
    public void stop(Runnable stopped) {
        Channel open = listener;
        listener = null;
        if (open != null) {
            open.close().awaitUninterruptibly();
        }
        Object unused = drained.thenRun(stopped);
        connections.forEach((loop, own) -> loop.execute(() -> {
            List.copyOf(own).forEach(Connection::closeIfIdle);
            noteIfDrained();
        }));
    }

    @Override
    public boolean isRunning() {
        return listener != null;
    }

    /** Stops after the open polls have been ended, and before the background jobs. */
    @Override
    public int getPhase() {
        return DEFAULT_PHASE - 1;
    }

    private void welcome(Channel channel) {
        SslContext secure = tls;
        Admissions.Share share;
        try {
            share = terms.admissions().admit(channel);
        } catch (Refusal refusal) {
            terms.refusals().accept(refusal);
            turnAway(channel, secure == null ? refusal : null);
            return;
        }
        if (secure != null) {
            channel.pipeline().addLast(secure.newHandler(channel.alloc()));
        }
        Connection connection = new Connection(channel, terms, share);
        HttpDecoderConfig sizes = new HttpDecoderConfig()
                .setMaxInitialLineLength(RequestMender.MAX_LINE_BYTES)
                .setMaxHeaderSize(RequestMender.MAX_HEADER_BYTES);
        channel.pipeline()
                .addLast(
                        connection.meter(),
                        new HttpRequestDecoder(sizes),
                        new HttpResponseEncoder(),
                        mender,
                        connection);
        Set<Connection> own = requireNonNull(connections.get(channel.eventLoop()));
        own.add(connection);
        Object unused = channel.closeFuture().addListener(closed -> {
            own.remove(connection);
            terms.admissions().leave(share);
            noteIfDrained();
        });
    }

    /** Nothing is read. Over TLS nothing is said either, as the handshake would be the dearest part. */
    private static void turnAway(Channel channel, @Nullable Refusal refusal) {
        if (refusal != null) {
            Reply reply = Reply.of(refusal).with(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
            reply.stateLength();
            channel.pipeline().addLast(new HttpResponseEncoder());
            Object unused = channel.writeAndFlush(new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.valueOf(reply.status()),
                    Unpooled.wrappedBuffer(reply.body()),
                    reply.headers(),
                    EmptyHttpHeaders.INSTANCE));
        }
        Object unused = channel.close();
    }

    private void sweep(EventExecutor loop) {
        long now = System.nanoTime();
        List.copyOf(requireNonNull(connections.get(loop))).forEach(connection -> connection.checkDeadlines(now));
    }

    private void noteIfDrained() {
        if (!isRunning() && terms.admissions().connections() == 0) {
            drained.complete(true);
        }
    }

    private void useCertificate(SslBundle bundle) {
        try {
            tls = SslContextBuilder.forServer(bundle.getManagers().getKeyManagerFactory())
                    .build();
        } catch (SSLException e) {
            throw new IllegalArgumentException(
                    "%s and %s cannot be used: %s".formatted(TlsSettings.CERTIFICATE, TlsSettings.KEY, e.getMessage()),
                    e);
        }
    }
}
