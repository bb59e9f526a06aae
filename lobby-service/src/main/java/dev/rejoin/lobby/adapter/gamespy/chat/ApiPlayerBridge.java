package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.lobby.room.RoomActivityTopic;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Shows the players who use the HTTP API in their rooms' channels. */
@Component
class ApiPlayerBridge {
    /** No game sends a longer line, so none need expect one. */
    private static final int LINE_BYTES = 512;

    private final RatingCache ratings;
    private final OnlinePlayers players;

    ApiPlayerBridge(
            RoomActivityTopic activity,
            ChatRouter router,
            GameCatalogue catalogue,
            RatingCache ratings,
            OnlinePlayers players) {
        this.ratings = ratings;
        this.players = players;
        activity.listen(item -> catalogue
                .byId(item.game())
                .ifPresent(game -> game.room(item.room())
                        .map(Game.Room::groupId)
                        .ifPresent(group -> router.localChannel(game.id(), PeerNames.groupChannel(group))
                                .filter(localChannel -> item.room().equals(localChannel.place.room()))
                                .ifPresent(localChannel -> tell(game, localChannel, item)))));
    }

    List<ChannelMember> asMembers(Game game, List<PlayerRef> seated) {
        if (seated.isEmpty()) {
            return List.of();
        }
        List<ProfileSummary> cards = players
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

    private void tell(Game game, LocalChannel localChannel, RoomActivityTopic.Item item) {
        ChatUser current = user(item.player());
        // A seat keeps the name under which it was taken.
        ChatUser user =
                localChannel.member(current.id()).map(ChannelMember::user).orElse(current);
        switch (item.kind()) {
            case JOINED ->
                localChannel.show(member(
                        game,
                        item.player(),
                        ratings.of(game, item.player().id()).rating()));
            case LEFT -> localChannel.apply(ChannelEvent.parted(localChannel.name(), user));
            case SAID ->
                ChatText.fromApi(game.gamespy().chat(), item.text(), LINE_BYTES)
                        .forEach(text -> localChannel.apply(ChannelEvent.said(
                                localChannel.name(),
                                user,
                                user.line("PRIVMSG", localChannel.name()).saying(text),
                                item.blockedBy())));
        }
    }

    private static ChannelMember member(Game game, PlayerRef player, int rating) {
        int shown = Math.min(
                rating, Objects.requireNonNullElse(game.gamespy().chat().maxKeyValue(), rating));
        return ChannelMember.of(user(player), Map.of("b_rating", Integer.toString(shown)));
    }

    private static ChatUser user(PlayerRef player) {
        return new ChatUser(
                "profile-" + player.id(),
                ChatNames.nickOf(player),
                PeerNames.user(PeerNames.NO_ADDRESS, player.id()),
                "rejoin",
                "");
    }
}
