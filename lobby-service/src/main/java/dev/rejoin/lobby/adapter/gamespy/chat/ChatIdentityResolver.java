package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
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
    private final ChatRouter router;
    private final LiveTopic<ChatNick> chatNicks;

    ChatIdentityResolver(
            ChatLogins chatLogins,
            GameSpyLogins profileLogins,
            OnlinePlayers players,
            ChatRouter router,
            LiveTopics topics) {
        this.chatLogins = chatLogins;
        this.profileLogins = profileLogins;
        this.players = players;
        this.router = router;
        this.chatNicks = ChatNick.topic(topics);
        ChatLogins.Update.topic(topics)
                .listen(update -> connectionsOf(
                                update.game(),
                                player -> player.card().id()
                                        == update.player().card().id())
                        .forEach(connection -> connection.player = update.player()));
        ChatLogins.Revocation.topic(topics)
                .listen(revocation -> connectionsOf(
                                revocation.game(), player -> player.accountId() == revocation.accountId())
                        .filter(connection ->
                                !IpAddresses.format(connection.address()).equals(revocation.spared()))
                        .forEach(connection -> connection.later(
                                () -> connection.disconnect("Your account has changed. Log in again."))));
    }

    CompletableFuture<ChatLogins.Verdict> verify(ChatConnection connection, ChatLogins.Name name, String passwordHash) {
        return chatLogins.verify(connection.game, name, passwordHash, connection.address());
    }

    /** Settles who it is, and gives the user name that other games get. They read the id in it, so a guest's has 0. */
    String identify(ChatConnection connection, String userName) {
        int claimed = PeerNames.claimedProfile(userName);
        if (connection.player == null && claimed != 0) {
            connection.player = profileLogins
                    .of(connection.game, claimed)
                    .filter(login -> login.isFrom(connection.address()))
                    .flatMap(login -> players.get(connection.game, claimed))
                    .map(online -> new ChatLogins.Player(online.card(), online.accountId(), online.blockedBy()))
                    .orElse(null);
        }
        ChatLogins.Player known = connection.player;
        connection.claimedProfile = known == null ? claimed : known.card().id();
        connection.claimedAccount = known == null ? null : known.accountId();
        String shown =
                PeerNames.withProfile(userName, known == null ? 0 : known.card().id());
        return connection.quirks().hideAddresses() ? PeerNames.withoutAddress(shown) : shown;
    }

    /** A title with a fixed nick tells its player's name only to chat. If this is lost, the next visit tells it again. */
    void offerNickAsName(ChatConnection connection) {
        ChatLogins.Player known = connection.player;
        if (known != null && connection.game.gamespy().isFixedNick(known.card().name())) {
            Object unused = chatNicks.publish(
                    new ChatNick(connection.game.id(), known.card().id(), known.accountId(), connection.nick()));
        }
    }

    /** Generals ends a taken nick with {@code {1}}, so brackets of another shape are refused only where they would deceive. */
    boolean impersonates(ChatConnection connection, String nick) {
        int number = ChatNames.numberIn(nick);
        return ChatNames.isReserved(nick)
                || (number != 0
                        && (connection.player == null || number != connection.claimedProfile)
                        && players.get(connection.game, number)
                                .map(online -> ChatNames.nickOf(online.card().ref()))
                                // Underground shows only what follows the first underscore.
                                .filter(theirs -> ChatNames.lookAlike(nick, theirs)
                                        || ChatNames.lookAlike(nick.substring(nick.indexOf('_') + 1), theirs))
                                .isPresent());
    }

    private Stream<ChatConnection> connectionsOf(String game, Predicate<ChatLogins.Player> wanted) {
        return router.connections(game).stream()
                .filter(connection ->
                        Optional.ofNullable(connection.player).filter(wanted).isPresent());
    }
}
