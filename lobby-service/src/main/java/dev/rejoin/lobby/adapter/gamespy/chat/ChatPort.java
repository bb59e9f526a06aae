package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.WellKnownPort;
import dev.rejoin.lobby.adapter.gamespy.report.GameTitle;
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
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final ChatGames games;
    private final RegistrationHandlers registrations;
    private final ChatPolicy chatPolicy;
    private final ChatCommandDispatcher commands;
    private final ChatReconciler chatReconciler;
    private final PublicAddress publicAddress;

    ChatPort(
            SocketListeners listeners,
            ChatGames games,
            RegistrationHandlers registrations,
            ChatPolicy chatPolicy,
            ChatCommandDispatcher commands,
            ChatReconciler chatReconciler,
            PublicAddress publicAddress) {
        this.games = games;
        this.registrations = registrations;
        this.chatPolicy = chatPolicy;
        this.commands = commands;
        this.chatReconciler = chatReconciler;
        this.publicAddress = publicAddress;
        listeners.tcp(WellKnownPort.GAMESPY_CHAT, IrcLine.class, Connection::new);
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
            ChatConnection chatConnection = registration.chatter();
            chatPolicy.countCommand(chatConnection);
            try {
                run(
                        chatConnection,
                        registration,
                        line.command().equals("NICK") ? line : chatConnection.translate(line));
            } catch (IrcErrorException errorException) {
                chatConnection.send(errorException.to(chatConnection.nick()));
            } catch (Refusal refusal) {
                // A game that is connecting waits for ever, unless the connection ends.
                if (chatConnection.registered()) {
                    chatConnection.send(
                            chatConnection.reply(263, line.command()).saying(refusal.detail()));
                } else {
                    chatConnection.dismiss(refusal.detail());
                }
            }
        }

        @Override
        public void closed() {
            if (registration != null) {
                chatReconciler.closed(registration.chatter());
            }
        }

        private void start(IrcLine line) {
            try {
                if (line.command().equals("CRYPT")) {
                    GameTitle edition = games.byGamename(line.parameter(2));
                    registration = registrations.begin(tcpConnection, stream, edition);
                    tcpConnection.send(decoder.offerCipher(edition.title().keys(), () -> {
                        games.wrongKey(edition);
                        tcpConnection.drop("wrong-key");
                    }));
                    tcpConnection.closeIfSilentFor(PATIENCE);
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
                        tcpConnection.closeIfSilentFor(PATIENCE);
                    }
                }
            } catch (Refusal refusal) {
                tcpConnection.send(stream.write(List.of(IrcLine.of("ERROR").saying(refusal.detail()))));
                tcpConnection.close();
            }
        }

        private void run(ChatConnection chatConnection, RegistrationHandler begun, IrcLine line) {
            switch (line.command()) {
                case "PING" ->
                    chatConnection.send(IrcLine.of("PONG", IrcLine.SERVER)
                            .from(IrcLine.SERVER)
                            .saying(line.parameter(0)));
                case "PONG" -> {}
                case "QUIT" -> chatConnection.dismiss("Goodbye.");
                case "USRIP" -> chatConnection.send(chatConnection.reply(302).saying("=+@" + address()));
                case "CDKEY" ->
                    chatConnection.send(chatConnection.reply(706, "1").saying("Authenticated"));
                default -> {
                    if (chatConnection.registered()) {
                        commands.run(chatConnection, line);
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
