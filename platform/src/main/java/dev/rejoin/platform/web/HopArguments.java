package dev.rejoin.platform.web;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.api.Paging;
import dev.rejoin.platform.error.Code;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.hop.Hop;
import dev.rejoin.platform.hop.RequestKey;
import dev.rejoin.platform.live.Caller;
import dev.rejoin.platform.live.LiveSession;
import java.net.InetAddress;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Turns the gateway's headers and the paging parameters into controllers' arguments. */
final class HopArguments implements HandlerMethodArgumentResolver {
    private static final Set<Class<?>> TYPES =
            Set.of(Game.class, Caller.class, InetAddress.class, Paging.class, RequestKey.class);

    private final GameCatalogue catalogue;

    HopArguments(GameCatalogue catalogue) {
        this.catalogue = catalogue;
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return TYPES.contains(parameter.getParameterType());
    }

    @Override
    public @Nullable Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        Class<?> type = parameter.getParameterType();
        if (type == Game.class) {
            return game(request);
        }
        if (type == Caller.class) {
            LiveSession session = Hop.decodeSession(request.getHeader(Hop.SESSION))
                    .orElseThrow(() -> new Refusal(Code.NO_SESSION, "This route needs a session."));
            return Caller.of(game(request), session, address(request));
        }
        if (type == InetAddress.class) {
            return address(request);
        }
        if (type == Paging.class) {
            return Paging.of(limit(request), request.getParameter("after"));
        }
        String key = request.getHeader(Hop.REQUEST_KEY);
        return key == null ? null : new RequestKey(key);
    }

    /** The gateway knew the game, so this replica is a moment behind in reading its file. */
    private Game game(NativeWebRequest request) {
        String id = String.valueOf(request.getHeader(Hop.GAME));
        return catalogue
                .byId(id)
                .orElseThrow(() ->
                        Refusal.unavailable("This service has no file for the game " + Input.quote(id) + " yet."));
    }

    private static InetAddress address(NativeWebRequest request) {
        return Addresses.parseIp(String.valueOf(request.getHeader(Hop.ADDRESS)))
                .orElseThrow(() -> Refusal.invalid(Hop.ADDRESS + " must be an IP address."));
    }

    private static @Nullable Integer limit(NativeWebRequest request) {
        String limit = request.getParameter("limit");
        try {
            return limit == null ? null : Integer.valueOf(limit);
        } catch (NumberFormatException e) {
            throw Refusal.invalid("'limit' must be a whole number from 1 to %d, not %s."
                    .formatted(Paging.MAX_LIMIT, Input.quote(String.valueOf(limit))));
        }
    }
}
