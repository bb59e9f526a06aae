package dev.rejoin.profile.friend;

import dev.rejoin.contracts.api.Page;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.api.ProfileView;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.RatingCache;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.contracts.session.OnlinePlayer;
import dev.rejoin.contracts.session.OnlinePlayers;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.ProfileSummaries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Reads friend lists. A page is one of the commonest queries, so it is SQL, as in {@link ProfileSummaries}. */
@Service
public class FriendLists {
    private final GameDatabase database;
    private final JdbcClient sql;
    private final FriendshipRepository friendships;
    private final OnlinePlayers players;
    private final RatingCache ratings;

    /** Only friends have a presence. */
    public record Friend(
            ProfileView profile,
            FriendState state,
            @Nullable Presence presence) {}

    record Listed(ProfileSummary profile, FriendState state) {}

    FriendLists(
            GameDatabase database,
            JdbcClient sql,
            FriendshipRepository friendships,
            OnlinePlayers players,
            RatingCache ratings) {
        this.database = database;
        this.sql = sql;
        this.friendships = friendships;
        this.players = players;
        this.ratings = ratings;
    }

    public Page<Friend> list(Caller caller, Paging paging) {
        Page<Listed> listed = paging.page(
                database.read(caller.game(), () -> page(caller.profileId(), paging.afterId(), paging.rowsToFetch())),
                entry -> entry.profile().id());
        return new Page<>(show(caller.game(), listed.items()), listed.next());
    }

    /** A whole list, by profile id. */
    public Map<Integer, FriendState> states(Game game, int profileId) {
        return database.read(game, () -> friendships.findByProfileId(profileId)).stream()
                .collect(Collectors.toMap(entry -> entry.otherId, entry -> entry.state));
    }

    List<Friend> show(Game game, List<Listed> listed) {
        List<ProfileView> views =
                ratings.view(game, listed.stream().map(Listed::profile).toList());
        Map<Integer, OnlinePlayer> online = players
                .getAll(game, views.stream().map(ProfileView::id).toList())
                .stream()
                .collect(Collectors.toMap(player -> player.card().id(), player -> player));
        List<Friend> friends = new ArrayList<>();
        for (ProfileView view : views) {
            FriendState state = listed.get(friends.size()).state();
            friends.add(
                    new Friend(view, state, state == FriendState.FRIEND ? Presence.of(online.get(view.id())) : null));
        }
        return friends;
    }

    private List<Listed> page(int owner, long afterId, int rows) {
        // OFFSET 0 keeps this to one index probe for each friend. A limit that is a parameter would have it planned
        // anew each time.
        return sql.sql("SELECT " + ProfileSummaries.COLUMNS
                        + ", state FROM profile.friendship, LATERAL (SELECT * FROM profile.profile WHERE id = other_id OFFSET 0) p"
                        + " WHERE profile_id = ? AND other_id > ? ORDER BY other_id LIMIT " + rows)
                .params(owner, afterId)
                .query((row, number) -> new Listed(ProfileSummaries.read(row), FriendState.valueOf(row.getString(6))))
                .list();
    }
}
