package dev.rejoin.platform.web;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.InternalHeaders;
import dev.rejoin.contracts.internal.RequestKey;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import dev.rejoin.contracts.role.Actor;
import dev.rejoin.contracts.role.RoleHolders;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.LiveSession;
import java.net.InetAddress;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Turns the gateway's headers and the paging parameters into controllers' arguments. */
final class InternalHeaderArguments implements HandlerMethodArgumentResolver {
    private static final Set<Class<?>> TYPES =
            Set.of(Game.class, Caller.class, Actor.class, InetAddress.class, Paging.class, RequestKey.class);

    private final GameCatalogue catalogue;
    private final LiveTable<RoleHolders> roleHolders;

    InternalHeaderArguments(GameCatalogue catalogue, LiveTables tables) {
        this.roleHolders = RoleHolders.table(tables);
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
            // In this order, as the second reads annotations each time.
            if (request.getHeader(InternalHeaders.SESSION) == null && parameter.isOptional()) {
                return null;
            }
            return caller(request);
        }
        if (type == Actor.class) {
            return actor(request);
        }
        if (type == InetAddress.class) {
            return address(request);
        }
        if (type == Paging.class) {
            return Paging.of(limit(request), request.getParameter("after"));
        }
        String key = request.getHeader(InternalHeaders.REQUEST_KEY);
        return key == null ? null : new RequestKey(key);
    }

    private Caller caller(NativeWebRequest request) {
        LiveSession session = InternalHeaders.decodeSession(request.getHeader(InternalHeaders.SESSION))
                .orElseThrow(() -> new Refusal(ErrorCode.NO_SESSION, "This route needs a session."));
        return Caller.of(game(request), session, address(request));
    }

    private Actor actor(NativeWebRequest request) {
        Caller caller = caller(request);
        if (request.getHeader(InternalHeaders.ROLE) == null) {
            throw Refusal.forbidden("This route needs a role.");
        }
        return Actor.of(
                caller.game(),
                caller.profileId(),
                roleHolders.get(caller.game(), RoleHolders.KEY).orElseThrow(Await::backplaneDown));
    }

    /** The gateway knew the game, so this replica is a moment behind in reading its file. */
    private Game game(NativeWebRequest request) {
        String id = String.valueOf(request.getHeader(InternalHeaders.GAME));
        return catalogue
                .byId(id)
                .orElseThrow(() -> Refusal.unavailable(
                        "This service has no file for the game " + InputChecks.quote(id) + " yet."));
    }

    private static InetAddress address(NativeWebRequest request) {
        return IpAddresses.parseIp(String.valueOf(request.getHeader(InternalHeaders.ADDRESS)))
                .orElseThrow(() -> Refusal.invalid(InternalHeaders.ADDRESS + " must be an IP address."));
    }

    private static @Nullable Integer limit(NativeWebRequest request) {
        String limit = request.getParameter("limit");
        try {
            return limit == null ? null : Integer.valueOf(limit);
        } catch (NumberFormatException e) {
            throw Refusal.invalid("'limit' must be a whole number from 1 to %d, not %s."
                    .formatted(Paging.MAX_LIMIT, InputChecks.quote(String.valueOf(limit))));
        }
    }
}
