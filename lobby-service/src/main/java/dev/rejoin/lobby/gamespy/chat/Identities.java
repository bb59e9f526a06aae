package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.ChatLogins;
import dev.rejoin.platform.live.ChatNick;
import dev.rejoin.platform.live.GameSpyLogins;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Who a connection is. It is a known player if its {@code LOGIN} was right, or the profile that it claims is logged in from its address. */
@Component
class Identities {
    private final ChatLogins chatLogins;
    private final GameSpyLogins profileLogins;
    private final OnlinePlayers players;
    private final Switchboard switchboard;
    private final GameCatalogue catalogue;
    private final LiveTopic<ChatNick> chatNicks;

    Identities(
            ChatLogins chatLogins,
            GameSpyLogins profileLogins,
            OnlinePlayers players,
            Switchboard switchboard,
            GameCatalogue catalogue,
            LiveTopics topics) {
        this.chatLogins = chatLogins;
        this.profileLogins = profileLogins;
        this.players = players;
        this.switchboard = switchboard;
        this.catalogue = catalogue;
        this.chatNicks = ChatNick.topic(topics);
        ChatLogins.Update.topic(topics)
                .listen(update -> connectionsOf(
                                update.game(),
                                player -> player.card().id()
                                        == update.player().card().id())
                        .forEach(chatter -> chatter.player = update.player()));
        ChatLogins.Revocation.topic(topics)
                .listen(revocation -> connectionsOf(
                                revocation.game(), player -> player.accountId() == revocation.accountId())
                        .filter(chatter -> !Addresses.format(chatter.address()).equals(revocation.spared()))
                        .forEach(chatter ->
                                chatter.later(() -> chatter.dismiss("Your account has changed. Log in again."))));
    }

    CompletableFuture<ChatLogins.Verdict> verify(Chatter chatter, ChatLogins.Name name, String passwordHash) {
        return chatLogins.verify(chatter.game, name, passwordHash, chatter.address());
    }

    /** Settles who it is, and gives the user name that other games get. They read the id in it, so a guest's has 0. */
    String identify(Chatter chatter, String userName) {
        int claimed = PeerNames.claimedProfile(userName);
        if (chatter.player == null && claimed != 0) {
            chatter.player = profileLogins
                    .of(chatter.game, claimed)
                    .filter(login -> login.isFrom(chatter.address()))
                    .flatMap(login -> players.get(chatter.game, claimed))
                    .map(online -> new ChatLogins.Player(online.card(), online.accountId(), online.blockedBy()))
                    .orElse(null);
        }
        ChatLogins.Player known = chatter.player;
        chatter.claimedProfile = known == null ? claimed : known.card().id();
        chatter.claimedAccount = known == null ? null : known.accountId();
        String shown =
                PeerNames.withProfile(userName, known == null ? 0 : known.card().id());
        return chatter.habits().hideAddresses() ? PeerNames.withoutAddress(shown) : shown;
    }

    /** A title with a fixed nick tells its player's name only to chat. If this is lost, the next visit tells it again. */
    void offerNickAsName(Chatter chatter) {
        ChatLogins.Player known = chatter.player;
        if (known != null && chatter.game.gamespy().isFixedNick(known.card().name())) {
            Object unused = chatNicks.publish(
                    new ChatNick(chatter.game.id(), known.card().id(), known.accountId(), chatter.nick()));
        }
    }

    /** Generals ends a taken nick with {@code {1}}, so brackets of another shape are refused only where they would deceive. */
    boolean passesForAnother(Chatter chatter, String nick) {
        int number = Names.numberIn(nick);
        return Names.isReserved(nick)
                || (number != 0
                        && (chatter.player == null || number != chatter.claimedProfile)
                        && players.get(chatter.game, number)
                                .map(online -> Names.nickOf(online.card().ref()))
                                // Underground shows only what follows the first underscore.
                                .filter(theirs -> Names.lookAlike(nick, theirs)
                                        || Names.lookAlike(nick.substring(nick.indexOf('_') + 1), theirs))
                                .isPresent());
    }

    private Stream<Chatter> connectionsOf(String game, Predicate<ChatLogins.Player> wanted) {
        return catalogue.byId(game).stream()
                .flatMap(found -> switchboard.chatters(found).stream())
                .filter(chatter ->
                        Optional.ofNullable(chatter.player).filter(wanted).isPresent());
    }
}
