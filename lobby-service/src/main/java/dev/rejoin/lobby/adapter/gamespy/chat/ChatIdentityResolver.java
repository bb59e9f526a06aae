package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.gamespy.ChatNick;
import dev.rejoin.contracts.gamespy.GameSpyLogins;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Who a connection is. It is a known player if its {@code LOGIN} was right, or the profile that it claims is logged in from its address. */
@Component
class ChatIdentityResolver {
    private final ChatLogins chatLogins;
    private final GameSpyLogins profileLogins;
    private final OnlinePlayers players;
    private final ChatRouter chatRouter;
    private final GameCatalogue catalogue;
    private final LiveTopic<ChatNick> chatNicks;

    ChatIdentityResolver(
            ChatLogins chatLogins,
            GameSpyLogins profileLogins,
            OnlinePlayers players,
            ChatRouter chatRouter,
            GameCatalogue catalogue,
            LiveTopics topics) {
        this.chatLogins = chatLogins;
        this.profileLogins = profileLogins;
        this.players = players;
        this.chatRouter = chatRouter;
        this.catalogue = catalogue;
        this.chatNicks = ChatNick.topic(topics);
        ChatLogins.Update.topic(topics)
                .listen(update -> connectionsOf(
                                update.game(),
                                player -> player.card().id()
                                        == update.player().card().id())
                        .forEach(chatConnection -> chatConnection.player = update.player()));
        ChatLogins.Revocation.topic(topics)
                .listen(revocation -> connectionsOf(
                                revocation.game(), player -> player.accountId() == revocation.accountId())
                        .filter(chatConnection ->
                                !IpAddresses.format(chatConnection.address()).equals(revocation.spared()))
                        .forEach(chatConnection -> chatConnection.later(
                                () -> chatConnection.dismiss("Your account has changed. Log in again."))));
    }

    CompletableFuture<ChatLogins.Verdict> verify(
            ChatConnection chatConnection, ChatLogins.Name name, String passwordHash) {
        return chatLogins.verify(chatConnection.game, name, passwordHash, chatConnection.address());
    }

    /** Settles who it is, and gives the user name that other games get. They read the id in it, so a guest's has 0. */
    String identify(ChatConnection chatConnection, String userName) {
        int claimed = PeerNames.claimedProfile(userName);
        if (chatConnection.player == null && claimed != 0) {
            chatConnection.player = profileLogins
                    .of(chatConnection.game, claimed)
                    .filter(login -> login.isFrom(chatConnection.address()))
                    .flatMap(login -> players.get(chatConnection.game, claimed))
                    .map(online -> new ChatLogins.Player(online.card(), online.accountId(), online.blockedBy()))
                    .orElse(null);
        }
        ChatLogins.Player known = chatConnection.player;
        chatConnection.claimedProfile = known == null ? claimed : known.card().id();
        chatConnection.claimedAccount = known == null ? null : known.accountId();
        String shown =
                PeerNames.withProfile(userName, known == null ? 0 : known.card().id());
        return chatConnection.habits().hideAddresses() ? PeerNames.withoutAddress(shown) : shown;
    }

    /** A title with a fixed nick tells its player's name only to chat. If this is lost, the next visit tells it again. */
    void offerNickAsName(ChatConnection chatConnection) {
        ChatLogins.Player known = chatConnection.player;
        if (known != null
                && chatConnection.game.gamespy().isFixedNick(known.card().name())) {
            Object unused = chatNicks.publish(new ChatNick(
                    chatConnection.game.id(), known.card().id(), known.accountId(), chatConnection.nick()));
        }
    }

    /** Generals ends a taken nick with {@code {1}}, so brackets of another shape are refused only where they would deceive. */
    boolean passesForAnother(ChatConnection chatConnection, String nick) {
        int number = ChatNames.numberIn(nick);
        return ChatNames.isReserved(nick)
                || (number != 0
                        && (chatConnection.player == null || number != chatConnection.claimedProfile)
                        && players.get(chatConnection.game, number)
                                .map(online -> ChatNames.nickOf(online.card().ref()))
                                // Underground shows only what follows the first underscore.
                                .filter(theirs -> ChatNames.lookAlike(nick, theirs)
                                        || ChatNames.lookAlike(nick.substring(nick.indexOf('_') + 1), theirs))
                                .isPresent());
    }

    private Stream<ChatConnection> connectionsOf(String game, Predicate<ChatLogins.Player> wanted) {
        return catalogue.byId(game).stream()
                .flatMap(found -> chatRouter.chatters(found).stream())
                .filter(chatConnection -> Optional.ofNullable(chatConnection.player)
                        .filter(wanted)
                        .isPresent());
    }
}
