package dev.rejoin.profile.gamespy;

import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.limit.Rate;
import dev.rejoin.platform.limit.RateLimiter;
import dev.rejoin.platform.net.Port;
import dev.rejoin.platform.net.RefusedRequests;
import dev.rejoin.wire.gamespy.Pairs;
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
class Commands {
    /** Nothing, a keepalive, and two wishes about what a client is sent, which it can cope without. */
    private static final Set<String> WITHOUT_EFFECT = Set.of("", "ka", "inviteto", "quiet");

    private final Players players;
    private final RateLimiter limiter;
    private final RefusedRequests refused;
    private final Map<String, Command> commands;

    /** @param error for a refusal whose cause has no number of its own */
    record Command(String name, GpError error, BiConsumer<Player, Pairs> action) {}

    Commands(
            Players players,
            ProfileCommands profiles,
            BuddyCommands buddies,
            RateLimiter limiter,
            RefusedRequests refused) {
        this.players = players;
        this.limiter = limiter;
        this.refused = refused;
        this.commands = Stream.concat(profiles.all(), buddies.all())
                .collect(Collectors.toUnmodifiableMap(Command::name, command -> command));
    }

    void carryOut(Player player, Pairs request) {
        Command command = commands.get(request.command());
        try {
            player.caller().takePerSession(limiter, Rate.REQUESTS_PER_SESSION);
            if (command == null) {
                passOver(player, request);
            } else if (players.confirm(player)) {
                command.action().accept(player, request);
            }
        } catch (Refusal refusal) {
            player.link.reply(
                    request,
                    Errors.of(command == null ? GpError.GENERAL : command.error(), refusal)
                            .warning(refusal.detail()));
        }
    }

    private void passOver(Player player, Pairs request) {
        if (!WITHOUT_EFFECT.contains(request.command())) {
            refused.add(Port.GAMESPY_PROFILES, player.gamename, "unknown-command", Link.commandName(request));
        }
        // Only a request with an id is waited for.
        if (request.get("id").isPresent()) {
            player.link.reply(
                    request, GpError.PARSE.warning("There is no command " + Input.quote(request.command()) + " here."));
        }
    }
}
