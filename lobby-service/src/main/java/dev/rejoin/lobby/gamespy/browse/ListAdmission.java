package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.lobby.filter.Filter;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.game.GameSpyRules;
import dev.rejoin.platform.limit.Limit;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.net.RefusedRequests;
import dev.rejoin.platform.sanction.Sanctions;
import io.micrometer.core.instrument.MeterRegistry;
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
    private final MeterRegistry meters;
    private final Listeners listeners;
    private final RefusedRequests refused;

    ListAdmission(
            GameCatalogue catalogue,
            Sanctions sanctions,
            RateLimiter limiter,
            Limits limits,
            MeterRegistry meters,
            Listeners listeners,
            RefusedRequests refused) {
        this.catalogue = catalogue;
        this.sanctions = sanctions;
        this.limiter = limiter;
        this.limits = limits;
        this.meters = meters;
        this.listeners = listeners;
        this.refused = refused;
    }

    Search admit(Port port, InetAddress browser, String gamename, String filter) {
        limiter.take(Rate.GAMESPY_LISTS_PER_ADDRESS, browser);
        Game game = catalogue.byGamename(gamename).orElseThrow(() -> unknownGame(port, gamename));
        sanctions.requireWelcome(game, browser);
        Search search = new Search(game.id(), read(port, gamename, filter));
        meters.counter("rejoin.gamespy.lists", "game", search.game()).increment();
        return search;
    }

    /** For a message that asks for no list and carries nothing to a host. */
    void admitDetails(Search search, InetAddress browser) {
        limiter.take(Rate.GAMESPY_DETAILS_PER_ADDRESS, browser);
        requireWelcome(search, browser);
    }

    void admitMessage(Search search, InetAddress browser) {
        requireWelcome(search, browser);
        limiter.take(Rate.GAMESPY_MESSAGES_PER_ADDRESS, browser);
    }

    /** A connection outlasts new bans. */
    void requireWelcome(Search search, InetAddress browser) {
        sanctions.requireWelcome(search.gameIn(catalogue), browser);
    }

    /** The keys that a browser of that name may hold. Empty if the name is unknown. */
    List<String> keysOf(String gamename) {
        return catalogue
                .byGamename(gamename)
                .flatMap(game -> game.gamespy().title(gamename))
                .map(GameSpyRules.Title::keys)
                .orElseGet(() -> TOOL_KEYS.getOrDefault(gamename.toLowerCase(Locale.ROOT), List.of()));
    }

    /** Tells the operator, and gives what to tell the browser. */
    Refusal unknownGame(Port port, String gamename) {
        refused.unknownGame(port, gamename);
        return Refusal.notFound("No game file of this Rejoin has the gamename " + Input.quote(gamename) + ".");
    }

    /** Tells the operator of a request that was not understood. */
    void report(Port port, String gamename, String cause, String detail) {
        refused.add(port, gamename, cause, detail);
    }

    void count(Port port, Refusal refusal) {
        listeners.dropped(port, refusal.code().wireName());
    }

    private Filter read(Port port, String gamename, String text) {
        try {
            Filter filter = Filter.parseFromGame(text, limits.of(Limit.FILTER_LENGTH));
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
