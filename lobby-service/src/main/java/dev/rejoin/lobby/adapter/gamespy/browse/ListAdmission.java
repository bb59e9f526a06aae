package dev.rejoin.lobby.adapter.gamespy.browse;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameMeters;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.lobby.filter.ServerFilter;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.SocketListeners;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Decides which requests of browsers are served. Its methods block, and throw a {@link Refusal} that a browser may be shown. */
@Component
class ListAdmission {
    /** GameSpy's own browsers, which listed every game. Tools such as gslist take their names. */
    private static final Map<String, List<String>> TOOL_KEYS =
            Map.of("gamespy2", List.of("d4kZca"), "gslive", List.of("Xn221z"));

    /** A player's words may be anywhere after a filter's first quote. */
    private static final Pattern QUOTED = Pattern.compile("(?s)['\"].*");

    private final GameCatalogue catalogue;
    private final Sanctions sanctions;
    private final RateLimiter limiter;
    private final Limits limits;
    private final GameMeters meters;
    private final SocketListeners listeners;
    private final RefusedRequests refused;

    ListAdmission(
            GameCatalogue catalogue,
            Sanctions sanctions,
            RateLimiter limiter,
            Limits limits,
            GameMeters meters,
            SocketListeners listeners,
            RefusedRequests refused) {
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.limits = limits;
        this.meters = meters;
        this.listeners = listeners;
        this.refused = refused;
    }

    ListQuery admit(WellKnownPort port, InetAddress browser, String gamename, String filter) {
        limiter.take(Rate.GAMESPY_LISTS_PER_ADDRESS, browser);
        Game game = catalogue.byGamename(gamename).orElseThrow(() -> unknownGame(port, gamename));
        sanctions.requireNotBanned(game, browser);
        ListQuery listQuery =
                new ListQuery(game.id(), game.gamespy().isAutoMatch(gamename), read(port, gamename, filter));
        meters.counter("rejoin.gamespy.lists", listQuery.game()).increment();
        return listQuery;
    }

    /** For a message that asks for no list and carries nothing to a host. */
    void admitDetails(ListQuery listQuery, InetAddress browser) {
        limiter.take(Rate.GAMESPY_DETAILS_PER_ADDRESS, browser);
        requireWelcome(listQuery, browser);
    }

    void admitMessage(ListQuery listQuery, InetAddress browser) {
        requireWelcome(listQuery, browser);
        limiter.take(Rate.GAMESPY_MESSAGES_PER_ADDRESS, browser);
    }

    /** A connection outlasts new bans. */
    void requireWelcome(ListQuery listQuery, InetAddress browser) {
        sanctions.requireNotBanned(listQuery.gameIn(catalogue), browser);
    }

    /** The keys that a browser of that name may hold. Empty if the name is unknown. */
    List<String> keysOf(String gamename) {
        return GameTitle.named(catalogue, gamename)
                .map(found -> found.title().keys())
                .orElseGet(() -> TOOL_KEYS.getOrDefault(gamename.toLowerCase(Locale.ROOT), List.of()));
    }

    /** Tells the operator, and gives what to tell the browser. */
    Refusal unknownGame(WellKnownPort port, String gamename) {
        refused.unknownGame(port, gamename);
        return Refusal.notFound("No game file of this Rejoin has the gamename " + InputChecks.quote(gamename) + ".");
    }

    /** Tells the operator of a request that was not understood. */
    void report(WellKnownPort port, String gamename, String cause, String detail) {
        refused.add(port, gamename, cause, detail);
    }

    void count(WellKnownPort port, Refusal refusal) {
        listeners.dropped(port, refusal.code().wireName());
    }

    private ServerFilter read(WellKnownPort port, String gamename, String text) {
        try {
            ServerFilter filter = ServerFilter.parseFromGame(text, limits.of(Limit.FILTER_LENGTH));
            if (filter.isPartial()) {
                report(port, gamename, "bad-filter", QUOTED.matcher(text).replaceFirst("'..."));
            }
            return filter;
        } catch (Refusal tooLong) {
            report(port, gamename, "long-filter", tooLong.detail());
            throw tooLong;
        }
    }
}
