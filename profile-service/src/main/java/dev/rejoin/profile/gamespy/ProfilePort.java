package dev.rejoin.profile.gamespy;

import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.net.Dialogue;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.profile.session.Logins;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.security.SecureRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The profile port: takes a connection as far as its login, and then hands its messages to {@link Commands}. */
@Component
class ProfilePort {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int CHALLENGE_LETTERS = 10;
    private static final int MAX_EARLY_MESSAGES = 16;

    private final GpAdmission admission;
    private final GpLoginHandler logins;
    private final Players players;
    private final Commands commands;

    ProfilePort(Listeners listeners, GpAdmission admission, GpLoginHandler logins, Players players, Commands commands) {
        this.admission = admission;
        this.logins = logins;
        this.players = players;
        this.commands = commands;
        listeners.tcp(Port.GAMESPY_PROFILES, Pairs.class, conversation -> new Visit(new Link(conversation)));
    }

    private final class Visit implements Dialogue<Pairs> {
        private final Link link;
        private final String challenge = RANDOM.ints(CHALLENGE_LETTERS, 'A', 'Z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        private @Nullable Player player;
        private int earlyMessages;

        Visit(Link link) {
            this.link = link;
        }

        /** Without the id, a client waits for ever. */
        @Override
        public void opened() {
            link.send(Pairs.of("lc", "1").with("challenge", challenge).with("id", 1));
        }

        @Override
        public void received(Pairs request) {
            if (request.command().equals("logout")) {
                link.conversation().close();
            } else if (player != null) {
                commands.carryOut(player, request);
            } else {
                switch (request.command()) {
                    case "newuser" -> attempt(GpError.NEW_USER, request, () -> create(request));
                    case "login" -> attempt(GpError.LOGIN, request, () -> logIn(request));
                    default -> passOver(request);
                }
            }
        }

        @Override
        public void closed() {
            if (player != null) {
                players.leave(player);
            }
        }

        private void create(Pairs request) {
            link.after(
                    admission.create(
                            admission.admit(Port.GAMESPY_PROFILES, request, link.address()), request, link.address()),
                    created -> {
                        if (created.existed()) {
                            end(
                                    request,
                                    GpError.NEW_USER_NICK_EXISTS
                                            .fatal("This account has that nick already. Log in.")
                                            .with("pid", created.profileId()));
                        } else {
                            link.reply(
                                    request,
                                    Pairs.of("nur", "")
                                            .with("userid", created.accountId())
                                            .with("profileid", created.profileId()));
                        }
                    },
                    refusal -> refuse(GpError.NEW_USER, request, refusal));
        }

        private void logIn(Pairs request) {
            Game game = admission.admit(Port.GAMESPY_PROFILES, request, link.address());
            Logins.Retail login = logins.logIn(game, request, challenge, link.address());
            Player entered = players.enter(link, login.caller(), request);
            player = entered;
            players.announce(entered, login.password());
            logins.welcome(entered, request, challenge);
            players.catchUp(entered);
        }

        /** A game may send a keepalive or set its status while it connects. Only a request with an id is waited for. */
        private void passOver(Pairs request) {
            earlyMessages++;
            if (request.get("id").isPresent() || earlyMessages > MAX_EARLY_MESSAGES) {
                end(request, GpError.NOT_LOGGED_IN.fatal("Log in first."));
            }
        }

        private void attempt(GpError general, Pairs request, Runnable work) {
            try {
                work.run();
            } catch (Refusal refusal) {
                refuse(general, request, refusal);
            }
        }

        private void refuse(GpError general, Pairs request, Refusal refusal) {
            end(request, Errors.of(general, refusal).fatal(refusal.detail()));
        }

        private void end(Pairs request, Pairs error) {
            link.reply(request, error);
            link.conversation().close();
        }
    }
}
