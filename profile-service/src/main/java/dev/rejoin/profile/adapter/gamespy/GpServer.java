package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.platform.net.TcpHandler;
import dev.rejoin.profile.session.LoginService;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.security.SecureRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The profile port: takes a connection as far as its login, and then hands its messages to {@link GpCommandDispatcher}. */
@Component
class GpServer {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int CHALLENGE_LETTERS = 10;
    private static final int MAX_EARLY_MESSAGES = 16;

    private final GpAdmission admission;
    private final GpLoginHandler logins;
    private final GpSessions sessions;
    private final GpMailboxReader mailbox;
    private final GpCommandDispatcher commands;

    GpServer(
            SocketListeners listeners,
            GpAdmission admission,
            GpLoginHandler logins,
            GpSessions sessions,
            GpMailboxReader mailbox,
            GpCommandDispatcher commands) {
        this.admission = admission;
        this.logins = logins;
        this.sessions = sessions;
        this.mailbox = mailbox;
        this.commands = commands;
        listeners.tcp(
                WellKnownPort.GAMESPY_PROFILES,
                BackslashPairs.class,
                tcpConnection -> new ConnectionHandler(new GpConnection(tcpConnection)));
    }

    private final class ConnectionHandler implements TcpHandler<BackslashPairs> {
        private final GpConnection connection;
        private final String challenge = RANDOM.ints(CHALLENGE_LETTERS, 'A', 'Z' + 1)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        private @Nullable GpSession session;
        private int earlyMessages;

        ConnectionHandler(GpConnection connection) {
            this.connection = connection;
        }

        /** Without the id, a client waits for ever. */
        @Override
        public void opened() {
            connection.send(
                    BackslashPairs.of("lc", "1").with("challenge", challenge).with("id", 1));
        }

        @Override
        public void received(BackslashPairs request) {
            if (request.command().equals("logout")) {
                connection.tcp().close();
            } else if (session != null) {
                commands.dispatch(session, request);
            } else {
                switch (request.command()) {
                    case "newuser" -> attempt(GpError.NEW_USER, request, () -> create(request));
                    case "login" -> attempt(GpError.LOGIN, request, () -> logIn(request));
                    default -> ignoreBeforeLogin(request);
                }
            }
        }

        @Override
        public void closed() {
            if (session != null) {
                sessions.close(session);
            }
        }

        private void create(BackslashPairs request) {
            Game game = admission.admit(WellKnownPort.GAMESPY_PROFILES, request, connection.address());
            connection.after(
                    admission.create(game, request, connection.address()),
                    created -> {
                        if (created.existed()) {
                            end(
                                    request,
                                    GpError.NEW_USER_NICK_EXISTS
                                            .fatal("This account has that nick already. Log in.")
                                            .with("pid", created.profileId()));
                        } else {
                            connection.reply(
                                    request,
                                    BackslashPairs.of("nur", "")
                                            .with("userid", created.accountId())
                                            .with("profileid", created.profileId()));
                        }
                    },
                    refusal -> refuse(GpError.NEW_USER, request, refusal));
        }

        private void logIn(BackslashPairs request) {
            Game game = admission.admit(WellKnownPort.GAMESPY_PROFILES, request, connection.address());
            LoginService.RetailLogin login = logins.logIn(game, request, challenge, connection.address());
            GpSession opened = sessions.open(connection, login.caller(), request);
            session = opened;
            sessions.holdPassword(opened, login.proof().password());
            logins.welcome(opened, login.proof().profile(), request, challenge);
            mailbox.catchUp(opened);
        }

        /** A game may send a keepalive or set its status while it connects. Only a request with an id is waited for. */
        private void ignoreBeforeLogin(BackslashPairs request) {
            earlyMessages++;
            if (request.get("id").isPresent() || earlyMessages > MAX_EARLY_MESSAGES) {
                end(request, GpError.NOT_LOGGED_IN.fatal("Log in first."));
            }
        }

        private void attempt(GpError general, BackslashPairs request, Runnable work) {
            try {
                work.run();
            } catch (Refusal refusal) {
                refuse(general, request, refusal);
            }
        }

        private void refuse(GpError general, BackslashPairs request, Refusal refusal) {
            end(request, GpErrorMapper.of(general, refusal).fatal(refusal.detail()));
        }

        private void end(BackslashPairs request, BackslashPairs error) {
            connection.reply(request, error);
            connection.tcp().close();
        }
    }
}
