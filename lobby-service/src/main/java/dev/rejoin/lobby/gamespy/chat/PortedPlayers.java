package dev.rejoin.lobby.gamespy.chat;

import dev.rejoin.lobby.room.RoomNews;
import dev.rejoin.platform.api.Card;
import dev.rejoin.platform.api.PlayerRef;
import dev.rejoin.platform.api.ProfileView;
import dev.rejoin.platform.game.Game;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.hop.Ratings;
import dev.rejoin.platform.live.OnlinePlayer;
import dev.rejoin.platform.live.OnlinePlayers;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Shows the players who use the HTTP API in their rooms' channels. */
@Component
class PortedPlayers {
    /** No game sends a longer line, so none need expect one. */
    private static final int LINE_BYTES = 512;

    private final Ratings ratings;
    private final OnlinePlayers players;

    PortedPlayers(
            RoomNews news, Switchboard switchboard, GameCatalogue catalogue, Ratings ratings, OnlinePlayers players) {
        this.ratings = ratings;
        this.players = players;
        news.listen(item -> catalogue
                .byId(item.game())
                .ifPresent(game -> game.room(item.room())
                        .map(Game.Room::groupId)
                        .ifPresent(group -> switchboard
                                .audience(game.id(), PeerNames.groupChannel(group))
                                .filter(audience -> item.room().equals(audience.place.room()))
                                .ifPresent(audience -> tell(game, audience, item)))));
    }

    List<Member> asMembers(Game game, List<PlayerRef> seated) {
        if (seated.isEmpty()) {
            return List.of();
        }
        List<Card> cards = players
                .getAll(game, seated.stream().map(PlayerRef::id).toList())
                .stream()
                .map(OnlinePlayer::card)
                .toList();
        Map<Integer, Integer> rated =
                ratings.view(game, cards).stream().collect(Collectors.toMap(ProfileView::id, ProfileView::rating));
        return seated.stream()
                .map(player -> member(game, player, rated.getOrDefault(player.id(), 0)))
                .toList();
    }

    private void tell(Game game, Audience audience, RoomNews.Item item) {
        User current = user(item.player());
        // A seat keeps the name under which it was taken.
        User user = audience.member(current.id()).map(Member::user).orElse(current);
        switch (item.kind()) {
            case JOINED ->
                audience.show(member(
                        game,
                        item.player(),
                        ratings.of(game, item.player().id()).rating()));
            case LEFT -> audience.apply(Notice.parted(audience.name(), user), new HashSet<>());
            case SAID ->
                SpokenLines.fromApi(game.gamespy().chat(), item.text(), LINE_BYTES)
                        .forEach(text -> audience.apply(
                                Notice.said(
                                        audience.name(),
                                        user,
                                        user.does("PRIVMSG", audience.name()).saying(text),
                                        item.blockedBy()),
                                new HashSet<>()));
        }
    }

    private static Member member(Game game, PlayerRef player, int rating) {
        int shown = Math.min(
                rating, Objects.requireNonNullElse(game.gamespy().chat().maxKeyValue(), rating));
        return new Member(user(player), false, false, Map.of("b_rating", Integer.toString(shown)));
    }

    private static User user(PlayerRef player) {
        return new User(
                "profile-" + player.id(),
                Names.nickOf(player),
                PeerNames.user(PeerNames.NO_ADDRESS, player.id()),
                "rejoin",
                "");
    }
}
