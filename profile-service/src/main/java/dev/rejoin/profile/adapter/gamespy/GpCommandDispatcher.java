package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Carries out what a logged-in client asks. A refusal is an error that leaves the connection open. The connection shows
 * who asks, so the {@code sesskey} is not looked at: a game that does not wait for its login's answer sends 0.
 */
@Component
class GpCommandDispatcher {
    /** Nothing, a keepalive, and two preferences for what a client is sent, which it can cope without. */
    private static final Set<String> WITHOUT_EFFECT = Set.of("", "ka", "inviteto", "quiet");

    private final GpSessions sessions;
    private final RateLimiter limiter;
    private final RefusedRequests refused;
    private final Map<String, Command> commands;

    /** @param error for a refusal whose cause has no number of its own */
    record Command(String name, GpError error, BiConsumer<GpSession, BackslashPairs> action) {}

    GpCommandDispatcher(
            GpSessions sessions,
            ProfileCommands profiles,
            BuddyCommands buddies,
            RateLimiter limiter,
            RefusedRequests refused) {
        this.sessions = sessions;
        this.limiter = limiter;
        this.refused = refused;
        this.commands = Stream.concat(profiles.all(), buddies.all())
                .collect(Collectors.toUnmodifiableMap(Command::name, command -> command));
    }

    void dispatch(GpSession session, BackslashPairs request) {
        Command command = commands.get(request.command());
        try {
            session.caller().takePerSession(limiter, Rate.REQUESTS_PER_SESSION);
            if (command == null) {
                ignore(session, request);
            } else if (sessions.checkActive(session)) {
                command.action().accept(session, request);
            }
        } catch (Refusal refusal) {
            session.connection.reply(
                    request,
                    GpErrorMapper.of(command == null ? GpError.GENERAL : command.error(), refusal)
                            .warning(refusal.detail()));
        }
    }

    private void ignore(GpSession session, BackslashPairs request) {
        if (!WITHOUT_EFFECT.contains(request.command())) {
            refused.add(
                    WellKnownPort.GAMESPY_PROFILES,
                    session.gamename,
                    "unknown-command",
                    GpConnection.commandName(request));
        }
        // Only a request with an id is waited for.
        if (request.get("id").isPresent()) {
            session.connection.reply(
                    request,
                    GpError.PARSE.warning("There is no command " + InputChecks.quote(request.command()) + " here."));
        }
    }
}
