package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.lobby.listing.PublicAddress;
import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.api.Input;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.net.Conversation;
import dev.rejoin.platform.net.Dialogue;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The listener, and each connection's phases: the cipher, a nick, and then commands. */
@Component
class ChatPort {
    private static final int MAX_LINE_BYTES = 2048;
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final java.security.SecureRandom RANDOM = new java.security.SecureRandom();

    private final GameCatalogue catalogue;
    private final Switchboard switchboard;
    private final Nicks nicks;
    private final Conduct conduct;
    private final Commands commands;
    private final Upkeep upkeep;
    private final PublicAddress publicAddress;
    private final Clock clock;

    ChatPort(
            Listeners listeners,
            GameCatalogue catalogue,
            Switchboard switchboard,
            Nicks nicks,
            Conduct conduct,
            Commands commands,
            Upkeep upkeep,
            PublicAddress publicAddress,
            Clock clock) {
        this.catalogue = catalogue;
        this.switchboard = switchboard;
        this.nicks = nicks;
        this.conduct = conduct;
        this.commands = commands;
        this.upkeep = upkeep;
        this.publicAddress = publicAddress;
        this.clock = clock;
        listeners.tcp(Port.GAMESPY_CHAT, IrcLine.class, conversation -> {
            ChatStream stream = new ChatStream(MAX_LINE_BYTES);
            conversation.pipeline().addLast(new Decoder(stream));
            return new Connection(conversation, stream);
        });
    }

    private static String word() {
        return RANDOM.ints(16, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static final class Decoder extends ByteToMessageDecoder {
        private final ChatStream stream;

        Decoder(ChatStream stream) {
            this.stream = stream;
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
            while (in.isReadable()) {
                IrcLine line = stream.read(in.readByte());
                if (line != null && !line.command().isEmpty()) {
                    out.add(line);
                }
            }
        }
    }

    private record Named(Chatter chatter, Registration registration) {}

    private final class Connection implements Dialogue<IrcLine> {
        private final Conversation conversation;
        private final ChatStream stream;
        private @Nullable Named named;

        Connection(Conversation conversation, ChatStream stream) {
            this.conversation = conversation;
            this.stream = stream;
        }

        @Override
        public void received(IrcLine line) {
            if (named == null) {
                start(line);
                return;
            }
            Chatter chatter = named.chatter();
            conduct.countCommand(chatter);
            try {
                run(chatter, named.registration(), line);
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
            if (named != null) {
                upkeep.closed(named.chatter());
            }
        }

        private void start(IrcLine line) {
            try {
                if (!line.command().equals("CRYPT")) {
                    throw Refusal.invalid("This is a GameSpy chat server. Send CRYPT first, to name the game.");
                }
                String gamename = line.parameter(2);
                Game game = catalogue
                        .byGamename(gamename)
                        .orElseThrow(() -> Refusal.notFound("No game has the gamename " + Input.quote(gamename) + "."));
                conduct.requireWelcome(game, conversation.remote().getAddress());
                conversation.send(stream.accept(
                        game.gamespy().title(gamename).orElseThrow().key(), word(), word()));
                conversation.closeIfSilentFor(PATIENCE);
                Chatter chatter = new Chatter(conversation, stream, game, gamename, clock.instant());
                named = new Named(chatter, new Registration(chatter, nicks, conduct));
                switchboard.add(chatter);
            } catch (Refusal refusal) {
                conversation.send(stream.write(List.of(IrcLine.of("ERROR").saying(refusal.detail()))));
                conversation.close();
            }
        }

        private void run(Chatter chatter, Registration registration, IrcLine line) {
            switch (line.command()) {
                case "PING" ->
                    chatter.send(IrcLine.of("PONG", IrcLine.SERVER)
                            .from(IrcLine.SERVER)
                            .saying(line.parameter(0)));
                case "PONG" -> {}
                case "QUIT" -> chatter.dismiss("Goodbye.");
                // A host names its staging room after this address, and its guests after the one in the list.
                case "USRIP" ->
                    chatter.send(chatter.reply(302)
                            .saying("=+@" + Addresses.format(publicAddress.seenAs(chatter.address()))));
                case "CDKEY" -> chatter.send(chatter.reply(706, "1").saying("Authenticated"));
                default -> {
                    if (chatter.registered()) {
                        commands.run(chatter, line);
                    } else {
                        registration.run(line);
                    }
                }
            }
        }
    }
}
