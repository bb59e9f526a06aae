package dev.rejoin.platform.net;

import static java.util.Objects.requireNonNull;

import dev.rejoin.platform.backplane.Backplane;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.time.Jobs;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Opens an application's {@link Port}s while it runs. Beans declare them when they are made. */
public final class Listeners {
    private static final Logger log = LoggerFactory.getLogger(Listeners.class);
    private static final Duration UPKEEP = Duration.ofSeconds(3);

    private final Environment settings;
    private final Jobs jobs;
    private final Limits limits;
    private final Clock clock;
    private final Backplane backplane;
    private final MeterRegistry meters;
    private final Map<Port, Integer> numbers = new ConcurrentHashMap<>();
    private final Map<Drop, Counter> drops = new ConcurrentHashMap<>();
    private final Workers workers = new Workers();
    private final Buffers buffers;
    private final Faults faults;
    private final RateLimiter limiter;
    private @Nullable EventLoops loops;

    private record Drop(Port port, String reason) {}

    public Listeners(
            Environment settings,
            Jobs jobs,
            Limits limits,
            RateLimiter limiter,
            Clock clock,
            Backplane backplane,
            MeterRegistry meters) {
        this.settings = settings;
        this.jobs = jobs;
        this.limits = limits;
        this.clock = clock;
        this.backplane = backplane;
        this.meters = meters;
        this.limiter = limiter;
        this.faults = new Faults(clock);
        this.buffers = new Buffers(limits.of(Limit.GAMESPY_BUFFER_BYTES));
        jobs.every("announce-ports", UPKEEP, () -> numbers.keySet().forEach(this::announce));
        // First, so that connections end before the features behind them do.
        jobs.whileRunning(() -> this::stop);
    }

    /** The handler runs on an event loop and must not block; see {@link #offload}. Longer datagrams never reach it. */
    public void udp(Port port, int maxBytes, Consumer<Datagram> handler) {
        port.configured(settings).ifPresent(number -> {
            AtomicReference<@Nullable UdpPort> socket = new AtomicReference<>();
            jobs.whileRunning(() -> {
                UdpPort open = open(
                        port,
                        number,
                        () -> loops().open(
                                        BindAddress.of(settings),
                                        number,
                                        maxBytes,
                                        new Receiver(port, maxBytes, handler)));
                socket.set(open);
                listening(port, open.number());
                return open::close;
            });
            jobs.every(
                    "addresses-" + port.id(),
                    UPKEEP,
                    () -> Optional.ofNullable(socket.get()).ifPresent(UdpPort::followAddresses));
        });
    }

    /**
     * Opens a further socket for a port's protocol, on a number that the system picks. It blocks, and the socket stays open
     * until the application stops.
     */
    public UdpPort ephemeralUdp(Port port, InetAddress ip, int maxBytes, Consumer<Datagram> handler)
            throws IOException {
        return loops().openForFew(new BindAddress(ip), 0, maxBytes, new Receiver(port, maxBytes, handler));
    }

    /** The opener runs on an event loop. It adds a decoder of messages of the given type, which must not be buffers. */
    public <M> void tcp(Port port, Class<M> type, Function<Conversation, Dialogue<M>> opener) {
        port.configured(settings).ifPresent(number -> {
            Conversations<M> conversations = new Conversations<>(
                    type,
                    opener,
                    new Conversation.Shared(
                            workers, buffers, faults, limits, limiter, clock, reason -> dropped(port, reason)));
            Gauge.builder("rejoin.connections", conversations::count)
                    .tag("port", port.id())
                    .register(meters);
            jobs.whileRunning(() -> {
                Channel listener = open(
                        port,
                        number,
                        () -> loops().listen(
                                        BindAddress.of(settings),
                                        number,
                                        new ConnectRate(limiter, () -> dropped(port, "rate-limited")),
                                        conversations));
                listening(port, ((InetSocketAddress) listener.localAddress()).getPort());
                // The event loops close it, with its connections.
                return () -> {};
            });
            jobs.every("silence-" + port.id(), UPKEEP, conversations::closeSilent);
        });
    }

    /** Runs blocking work for a datagram's sender on another thread, in no order. When too much is waiting it is dropped. */
    public void offload(Port port, InetSocketAddress from, Runnable work) {
        if (!workers.offer(Workers.Sender.of(from.getAddress(), limits), () -> guarded(port, work))) {
            dropped(port, "busy");
        }
    }

    /** Counts a datagram or a connection that was dropped. The reason must be one of a fixed few. */
    public void dropped(Port port, String reason) {
        drops.computeIfAbsent(new Drop(port, reason), this::counterOf).increment();
    }

    /** The number that this application listens on. */
    public int numberOf(Port port) {
        return requireNonNull(numbers.get(port), port.id());
    }

    private Counter counterOf(Drop drop) {
        return meters.counter("rejoin.dropped", "port", drop.port().id(), "reason", drop.reason());
    }

    private void guarded(Port port, Runnable work) {
        try {
            work.run();
        } catch (Refusal refusal) {
            dropped(port, refusal.code().wireName());
        } catch (RuntimeException e) {
            dropped(port, "internal");
            faults.log("A datagram to " + port.id() + " was not handled", e);
        }
    }

    private void listening(Port port, int number) {
        numbers.put(port, number);
        try {
            announce(port);
        } catch (Refusal backplaneDown) {
            log.debug("The port {} is announced later", port.id());
        }
    }

    private void announce(Port port) {
        port.announced(backplane).update(current -> numberOf(port));
    }

    private <T> T open(Port port, int number, Binding<T> binding) {
        try {
            return binding.bind();
        } catch (IOException e) {
            stop();
            throw new IllegalArgumentException("Cannot listen on %s port %d (%s). Set %s to another port, or to off."
                    .formatted(port.transport(), number, e.getMessage(), port.setting()));
        }
    }

    private synchronized EventLoops loops() {
        if (loops == null) {
            loops = new EventLoops("sockets", Math.min(4, Runtime.getRuntime().availableProcessors()));
        }
        return loops;
    }

    private synchronized void stop() {
        if (loops != null) {
            loops.close();
        }
        workers.stop();
    }

    private interface Binding<T> {
        T bind() throws IOException;
    }

    @ChannelHandler.Sharable
    private final class Receiver extends SimpleChannelInboundHandler<DatagramPacket> {
        private final Port port;
        private final int maxBytes;
        private final Consumer<Datagram> handler;

        Receiver(Port port, int maxBytes, Consumer<Datagram> handler) {
            this.port = port;
            this.maxBytes = maxBytes;
            this.handler = handler;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            if (packet.content().readableBytes() > maxBytes) {
                dropped(port, "too-large");
            } else {
                guarded(
                        port,
                        () -> handler.accept(new Datagram(
                                ByteBufUtil.getBytes(packet.content()), packet.sender(), context.channel())));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            log.debug("UDP {} reports an error", port.id(), cause);
        }
    }
}
