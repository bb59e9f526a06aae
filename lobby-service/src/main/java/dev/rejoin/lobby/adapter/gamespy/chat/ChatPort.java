package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.platform.net.TcpHandler;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The listener, and each connection's phases: the game, a nick, and then commands. */
@Component
class ChatPort {
    private static final int MAX_LINE_BYTES = 2048;
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);

    private final ChatGames games;
    private final RegistrationHandlerFactory registrations;
    private final ChatPolicy policy;
    private final ChatCommandDispatcher commands;
    private final ChatReconciler reconciler;
    private final PublicAddress publicAddress;

    ChatPort(
            SocketListeners listeners,
            ChatGames games,
            RegistrationHandlerFactory registrations,
            ChatPolicy policy,
            ChatCommandDispatcher commands,
            ChatReconciler reconciler,
            PublicAddress publicAddress) {
        this.games = games;
        this.registrations = registrations;
        this.policy = policy;
        this.commands = commands;
        this.reconciler = reconciler;
        this.publicAddress = publicAddress;
        listeners.tcp(WellKnownPort.GAMESPY_CHAT, IrcLine.class, Connection::new);
    }

    /** For {@code PING}, {@code USRIP} and {@code CDKEY}. */
    static IrcLine answerInAnyPhase(String command, String parameter, String nick, String address) {
        return switch (command) {
            case "USRIP" -> IrcLine.reply(302, nick).saying("=+@" + address);
            case "CDKEY" -> IrcLine.reply(706, nick, "1").saying("Authenticated");
            default -> IrcLine.of("PONG", IrcLine.SERVER).from(IrcLine.SERVER).saying(parameter);
        };
    }

    private final class Connection implements TcpHandler<IrcLine> {
        private final TcpConnection tcpConnection;
        private final ChatStream stream = new ChatStream(MAX_LINE_BYTES);
        private final ChatDecoder decoder = new ChatDecoder(stream);
        private final PlainClientHandler unnamed = new PlainClientHandler();
        private @Nullable RegistrationHandler registration;

        Connection(TcpConnection tcpConnection) {
            this.tcpConnection = tcpConnection;
            tcpConnection.pipeline().addLast(decoder);
        }

        @Override
        public void received(IrcLine line) {
            if (registration == null) {
                start(line);
                return;
            }
            ChatConnection connection = registration.connection();
            policy.countCommand(connection);
            try {
                run(connection, registration, line.command().equals("NICK") ? line : connection.translate(line));
            } catch (IrcErrorException error) {
                connection.send(error.to(connection.nick()));
            } catch (Refusal refusal) {
                // A game that is connecting waits for ever, unless the connection ends.
                if (connection.registered()) {
                    connection.send(connection.reply(263, line.command()).saying(refusal.detail()));
                } else {
                    connection.disconnect(refusal.detail());
                }
            }
        }

        @Override
        public void closed() {
            if (registration != null) {
                reconciler.closed(registration.connection());
            }
        }

        private void start(IrcLine line) {
            try {
                if (line.command().equals("CRYPT")) {
                    GameTitle gameTitle = games.byGamename(line.parameter(2));
                    registration = registrations.begin(tcpConnection, stream, gameTitle);
                    tcpConnection.send(decoder.offerCipher(gameTitle.title().keys(), () -> {
                        games.wrongKey(gameTitle);
                        tcpConnection.drop("wrong-key");
                    }));
                    tcpConnection.closeIfSilentFor(IDLE_TIMEOUT);
                } else if (line.command().equals("JOIN") && unnamed.welcomed()) {
                    registration = registrations.begin(
                            tcpConnection,
                            stream,
                            games.byChannel(line.parameter(0).strip()));
                    registration.adopt(unnamed.userName(), unnamed.nick());
                    received(line);
                } else {
                    games.requireAnyWithoutCrypt();
                    tcpConnection.send(stream.write(unnamed.answer(line, address())));
                    if (unnamed.welcomed()) {
                        tcpConnection.closeIfSilentFor(IDLE_TIMEOUT);
                    }
                }
            } catch (Refusal refusal) {
                tcpConnection.send(stream.write(List.of(IrcLine.of("ERROR").saying(refusal.detail()))));
                tcpConnection.close();
            }
        }

        private void run(ChatConnection connection, RegistrationHandler begun, IrcLine line) {
            switch (line.command()) {
                case "PING", "USRIP", "CDKEY" ->
                    connection.send(answerInAnyPhase(line.command(), line.parameter(0), connection.nick(), address()));
                case "PONG" -> {}
                case "QUIT" -> connection.disconnect("Goodbye.");
                default -> {
                    if (connection.registered()) {
                        commands.run(connection, line);
                    } else {
                        begun.run(line);
                    }
                }
            }
        }

        /** A host names its staging room after this address, and its guests after the one in the list. */
        private String address() {
            return IpAddresses.format(
                    publicAddress.seenAs(tcpConnection.remote().getAddress()));
        }
    }
}
