package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.net.Conversation;
import dev.rejoin.platform.net.Dialogue;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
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
    private final Registrations registrations;
    private final Conduct conduct;
    private final Commands commands;
    private final Upkeep upkeep;
    private final PublicAddress publicAddress;

    ChatPort(
            Listeners listeners,
            ChatGames games,
            Registrations registrations,
            Conduct conduct,
            Commands commands,
            Upkeep upkeep,
            PublicAddress publicAddress) {
        this.games = games;
        this.registrations = registrations;
        this.conduct = conduct;
        this.commands = commands;
        this.upkeep = upkeep;
        this.publicAddress = publicAddress;
        listeners.tcp(Port.GAMESPY_CHAT, IrcLine.class, Connection::new);
    }

    private final class Connection implements Dialogue<IrcLine> {
        private final Conversation conversation;
        private final ChatStream stream = new ChatStream(MAX_LINE_BYTES);
        private final ChatDecoder decoder = new ChatDecoder(stream);
        private final UnnamedClient unnamed = new UnnamedClient();
        private @Nullable Registration registration;

        Connection(Conversation conversation) {
            this.conversation = conversation;
            conversation.pipeline().addLast(decoder);
        }

        @Override
        public void received(IrcLine line) {
            if (registration == null) {
                start(line);
                return;
            }
            Chatter chatter = registration.chatter();
            conduct.countCommand(chatter);
            try {
                run(chatter, registration, line.command().equals("NICK") ? line : chatter.translate(line));
            } catch (Denial denial) {
                chatter.send(denial.to(chatter.nick()));
            } catch (Refusal refusal) {
                // A game that is connecting waits for ever, unless the connection ends.
                if (chatter.registered()) {
                    chatter.send(chatter.reply(263, line.command()).saying(refusal.detail()));
                } else {
                    chatter.dismiss(refusal.detail());
                }
            }
        }

        @Override
        public void closed() {
            if (registration != null) {
                upkeep.closed(registration.chatter());
            }
        }

        private void start(IrcLine line) {
            try {
                if (line.command().equals("CRYPT")) {
                    ChatGames.Edition edition = games.byGamename(line.parameter(2));
                    registration = registrations.begin(conversation, stream, edition);
                    conversation.send(decoder.offerCipher(edition.title().keys(), () -> {
                        games.wrongKey(edition);
                        conversation.drop("wrong-key");
                    }));
                    conversation.closeIfSilentFor(PATIENCE);
                } else if (line.command().equals("JOIN") && unnamed.welcomed()) {
                    registration = registrations.begin(
                            conversation,
                            stream,
                            games.byChannel(line.parameter(0).strip()));
                    registration.adopt(unnamed.userName(), unnamed.nick());
                    received(line);
                } else {
                    games.requireAnyWithoutCrypt();
                    conversation.send(stream.write(unnamed.answer(line, address())));
                    if (unnamed.welcomed()) {
                        conversation.closeIfSilentFor(PATIENCE);
                    }
                }
            } catch (Refusal refusal) {
                conversation.send(stream.write(List.of(IrcLine.of("ERROR").saying(refusal.detail()))));
                conversation.close();
            }
        }

        private void run(Chatter chatter, Registration begun, IrcLine line) {
            switch (line.command()) {
                case "PING" ->
                    chatter.send(IrcLine.of("PONG", IrcLine.SERVER)
                            .from(IrcLine.SERVER)
                            .saying(line.parameter(0)));
                case "PONG" -> {}
                case "QUIT" -> chatter.dismiss("Goodbye.");
                case "USRIP" -> chatter.send(chatter.reply(302).saying("=+@" + address()));
                case "CDKEY" -> chatter.send(chatter.reply(706, "1").saying("Authenticated"));
                default -> {
                    if (chatter.registered()) {
                        commands.run(chatter, line);
                    } else {
                        begun.run(line);
                    }
                }
            }
        }

        /** A host names its staging room after this address, and its guests after the one in the list. */
        private String address() {
            return Addresses.format(publicAddress.seenAs(conversation.remote().getAddress()));
        }
    }
}
