package dev.rejoin.lobby.quake;

import static java.util.Objects.requireNonNull;

import dev.rejoin.lobby.listing.StockServers;
import dev.rejoin.lobby.listing.Verdict;
import dev.rejoin.lobby.server.Protocol;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.App;
import dev.rejoin.platform.live.LiveTable;
import dev.rejoin.platform.live.LiveTables;
import dev.rejoin.platform.live.Uptime;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.time.Jobs;
import dev.rejoin.wire.quake.ServerStatus;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Which QuakeWorld servers are listed: those that report and answer. One that has answered is a {@link Contact} on the
 * backplane, which any replica may poll. One that has not leaves no more than a diagnosis there.
 */
@Component
class Master {
    private static final int MAX_POLLS_IN_HAND = 1000;
    private static final String UNANSWERED = "The server reported, but does not answer a status request at this port. "
            + "Open or forward the UDP port for all senders, and check that the router does not change its number.";

    private final LiveTable<Contact> contacts;
    private final StatusProbes probes;
    private final StockServers servers;
    private final Listeners listeners;
    private final GameCatalogue catalogue;
    private final Uptime uptime;
    private final Clock clock;
    private final MeterRegistry meters;

    Master(
            LiveTables tables,
            StatusProbes probes,
            StockServers servers,
            Listeners listeners,
            GameCatalogue catalogue,
            Uptime uptime,
            Clock clock,
            MeterRegistry meters,
            Jobs jobs) {
        this.contacts = tables.expiring("quakeworld-contacts", Contact.class, Contact::dueAt);
        this.probes = probes;
        this.servers = servers;
        this.listeners = listeners;
        this.catalogue = catalogue;
        this.uptime = uptime;
        this.clock = clock;
        this.meters = meters;
        jobs.every("quakeworld-polls", Duration.ofSeconds(1), () -> game().ifPresent(this::poll));
    }

    Optional<Game> game() {
        return catalogue.all().stream().filter(Port.QUAKEWORLD_MASTER::serves).findFirst();
    }

    void heard(Game game, InetSocketAddress from) {
        if (edit(game, from, contact -> contact.heard(clock.instant())).after() == null
                && servers.admits(game, Protocol.QUAKEWORLD, from)
                && !probes.askStranger(from, then(game, from, status -> introduced(game, from, status)))) {
            listeners.dropped(Port.QUAKEWORLD_MASTER, "busy");
        }
    }

    void saidGoodbye(Game game, InetSocketAddress from) {
        edit(game, from, Contact::saidGoodbye);
    }

    private void introduced(Game game, InetSocketAddress from, Optional<ServerStatus> status) {
        if (status.isEmpty()) {
            // Another replica may have had an answer meanwhile.
            if (contacts.get(game, keyOf(from)).isEmpty()) {
                servers.remove(game, Protocol.QUAKEWORLD, from, Verdict.NO_ANSWER, UNANSWERED);
            }
        } else if (list(game, from, status.get())) {
            contacts.put(game, keyOf(from), Contact.first(clock.instant()));
        }
    }

    private void poll(Game game) {
        Instant now = clock.instant();
        contacts.due(game, now).stream()
                .sorted(Comparator.comparing(LiveTable.Entry::deadline))
                .limit(Math.max(0, MAX_POLLS_IN_HAND - probes.knownInHand()))
                .forEach(due -> poll(game, Addresses.parse(due.key()).orElseThrow(), now));
    }

    private void poll(Game game, InetSocketAddress server, Instant now) {
        LiveTable.Change<Contact> claim = edit(game, server, contact -> {
            if (contact.dueAt().isAfter(now)) {
                return contact;
            }
            // A heartbeat that we could not have heard was not missed.
            return contact.stoppedReporting(now) && uptime.covers(App.LOBBY, Contact.LONGEST_WITHOUT_HEARTBEAT)
                    ? null
                    : contact.asked(now);
        });
        if (claim.changed() && claim.after() == null) {
            servers.remove(
                    game,
                    Protocol.QUAKEWORLD,
                    server,
                    Verdict.NO_HEARTBEAT,
                    "The server has sent no heartbeat for 15 minutes. Check its setmaster line.");
        } else if (claim.changed()) {
            probes.askKnown(
                    server,
                    then(
                            game,
                            server,
                            status -> status.ifPresentOrElse(
                                    found -> answered(game, server, found), () -> missed(game, server))));
        }
    }

    private void answered(Game game, InetSocketAddress server, ServerStatus status) {
        if (edit(game, server, Contact::answered).after() != null && !list(game, server, status)) {
            contacts.remove(game, keyOf(server));
        }
    }

    private void missed(Game game, InetSocketAddress server) {
        Contact contact = edit(game, server, Contact::missed).after();
        if (contact != null && contact.seemsGone()) {
            servers.remove(
                    game,
                    Protocol.QUAKEWORLD,
                    server,
                    contact.leaving() ? Verdict.SHUT_DOWN : Verdict.NO_ANSWER,
                    contact.leaving()
                            ? "The server said that it was shutting down, and no longer answers."
                            : UNANSWERED);
        }
    }

    private boolean list(Game game, InetSocketAddress server, ServerStatus status) {
        Description description = Description.of(
                status, server.getPort(), requireNonNull(game.quakeworld()).room());
        return servers.put(game, Protocol.QUAKEWORLD, server, description.settings(), description.rows());
    }

    /** Takes a probe's result off its event loop. */
    private Consumer<Optional<ServerStatus>> then(
            Game game, InetSocketAddress server, Consumer<Optional<ServerStatus>> work) {
        return status -> listeners.offload(Port.QUAKEWORLD_MASTER, server, () -> {
            work.accept(status);
            meters.counter(
                            "rejoin.quakeworld.statuses",
                            "game",
                            game.id(),
                            "outcome",
                            status.isPresent() ? "answered" : "silent")
                    .increment();
        });
    }

    private LiveTable.Change<Contact> edit(
            Game game, InetSocketAddress server, Function<Contact, @Nullable Contact> edit) {
        return contacts.update(game, keyOf(server), contact -> contact == null ? null : edit.apply(contact));
    }

    private static String keyOf(InetSocketAddress server) {
        return Addresses.format(server.getAddress(), server.getPort());
    }
}
