package dev.rejoin.profile.adapter.gamespy;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.ErrorCode;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.platform.net.SocketListeners;
import dev.rejoin.profile.account.RetailAuthenticator;
import dev.rejoin.profile.account.RetailProfile;
import dev.rejoin.profile.account.RetailProfiles;
import dev.rejoin.profile.friend.FriendLists;
import dev.rejoin.profile.friend.FriendState;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.gp.GpPasswords;
import dev.rejoin.wire.gamespy.gp.GpText;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The search port: one request and one answer a connection. No answer has an email. */
@Component
class GpSearchServer {
    private static final int MAX_IDS = 200;
    private static final int SUGGESTIONS = 5;
    private static final int SUGGESTIONS_TRIED = 20;

    private final GpAdmission admission;
    private final SessionKeys keys;
    private final RetailAuthenticator accounts;
    private final RetailProfiles profiles;
    private final FriendLists friends;
    private final RefusedRequests refusals;

    GpSearchServer(
            SocketListeners listeners,
            GpAdmission admission,
            SessionKeys keys,
            RetailAuthenticator accounts,
            RetailProfiles profiles,
            FriendLists friends,
            RefusedRequests refusals) {
        this.admission = admission;
        this.keys = keys;
        this.refusals = refusals;
        this.accounts = accounts;
        this.profiles = profiles;
        this.friends = friends;
        listeners.tcp(WellKnownPort.GAMESPY_SEARCH, BackslashPairs.class, tcpConnection -> {
            GpConnection connection = new GpConnection(tcpConnection);
            return request -> serve(connection, request);
        });
    }

    static BackslashPairs names(RetailProfile profile) {
        return BackslashPairs.of("nick", profile.nick()).with("uniquenick", profile.uniqueNick());
    }

    private void serve(GpConnection connection, BackslashPairs request) {
        Consumer<BackslashPairs> answer = message -> {
            connection.send(message);
            connection.tcp().close();
        };
        Consumer<Refusal> refused = refusal -> answer.accept(failure(request, refusal));
        try {
            Game game = admission.admit(WellKnownPort.GAMESPY_SEARCH, request, connection.address());
            connection.after(answer(game, request, connection.address()), answer, refused);
        } catch (Refusal refusal) {
            refused.accept(refusal);
        }
    }

    private CompletableFuture<BackslashPairs> answer(Game game, BackslashPairs request, InetAddress from) {
        return switch (request.command()) {
            case "valid" ->
                completedFuture(BackslashPairs.of(
                        "vr", accounts.isKnown(game, request.get("email").orElse(null), from) ? "1" : "0"));
            case "nicks" ->
                owned(game, request, from)
                        .thenApply(owned -> BackslashPairs.of("nr", "0")
                                .with(each(owned, GpSearchServer::names))
                                .with("ndone", ""));
            case "check" ->
                owned(game, request, from)
                        .thenApply(owned -> RetailAuthenticator.choose(
                                game, owned, request.get("nick").orElse("")))
                        .thenApply(chosen -> BackslashPairs.of("cur", "0").with("pid", chosen.id()));
            case "newuser" ->
                admission
                        .create(game, request, from)
                        .thenApply(created -> BackslashPairs.EMPTY
                                .with("nur", created.existed() ? GpError.NEW_USER_NICK_EXISTS.code() : 0)
                                .with("pid", created.profileId()));
            case "search", "searchunique" ->
                completedFuture(listed("bsr", find(game, request, from))
                        .with("bsrdone", "")
                        .with("more", 0));
            case "others" ->
                completedFuture(BackslashPairs.of("others", "")
                        .with(listed("o", profiles.byIds(game, friendsOf(game, request, from))))
                        .with("odone", ""));
            case "otherslist" ->
                completedFuture(BackslashPairs.of("otherslist", "")
                        .with(each(
                                among(game, request, from),
                                profile -> BackslashPairs.EMPTY
                                        .with("o", profile.id())
                                        .with("uniquenick", profile.uniqueNick())))
                        .with("oldone", ""));
            case "uniquesearch" ->
                completedFuture(suggest(game, request.get("preferrednick").orElse("")));
            // Who is playing, and who a player's friends are, is not for strangers to know.
            case "pmatch" -> completedFuture(BackslashPairs.of("psrdone", ""));
            case "profilelist" ->
                completedFuture(
                        BackslashPairs.of("profilelist", "").with("hidden", 1).with("pldone", ""));
            default -> {
                refusals.add(
                        WellKnownPort.GAMESPY_SEARCH,
                        request.get("gamename").orElse(null),
                        "unknown-command",
                        GpConnection.commandName(request));
                throw Refusal.invalid("There is no search " + InputChecks.quote(request.command()) + " here.");
            }
        };
    }

    /** Never fatal, which would end the client's login too. */
    private static BackslashPairs failure(BackslashPairs request, Refusal refusal) {
        String detail = GpText.fit(refusal.detail(), GpText.STATUS_LENGTH);
        return switch (request.command()) {
            case "check" ->
                BackslashPairs.EMPTY
                        .with("cur", GpErrorMapper.of(GpError.CHECK, refusal).code())
                        .with("errmsg", detail);
            case "newuser" ->
                BackslashPairs.EMPTY
                        .with("nur", GpErrorMapper.of(GpError.NEW_USER, refusal).code())
                        .with("errmsg", detail);
            default -> GpError.SEARCH.warning(detail);
        };
    }

    private CompletableFuture<List<RetailProfile>> owned(Game game, BackslashPairs request, InetAddress from) {
        return accounts.profilesOf(
                game, request.get("email").orElse(null), GpPasswords.in(request).orElse(null), from);
    }

    private List<RetailProfile> find(Game game, BackslashPairs request, InetAddress from) {
        Function<String, Optional<String>> given = key -> request.get(key).filter(value -> !value.isBlank());
        return given.apply("uniquenick")
                .map(uniqueNick ->
                        profiles.byUniqueNick(game, uniqueNick).stream().toList())
                .or(() -> given.apply("email").map(email -> {
                    requireSearcher(game, request, from);
                    return profiles.byEmail(game, email).stream().toList();
                }))
                .or(() -> given.apply("nick").map(nick -> profiles.byPrefix(game, nick)))
                .orElse(List.of());
    }

    /** Friendship is mutual, so those who list a player are their friends. */
    private Set<Integer> friendsOf(Game game, BackslashPairs request, InetAddress from) {
        return BuddyList.having(friends.states(game, requireSearcher(game, request, from)), FriendState.FRIEND);
    }

    private List<RetailProfile> among(Game game, BackslashPairs request, InetAddress from) {
        Set<String> named = Stream.of(request.get("opids").orElse("").split("\\|", -1))
                .limit(MAX_IDS)
                .collect(Collectors.toSet());
        return profiles.byIds(
                game,
                friendsOf(game, request, from).stream()
                        .filter(id -> named.contains(id.toString()))
                        .toList());
    }

    private BackslashPairs suggest(Game game, String preferred) {
        String stem = GpText.fit(preferred.replaceAll("[^A-Za-z0-9_]", ""), RetailProfile.UNIQUE_NICK_LENGTH - 2);
        List<String> free = IntStream.rangeClosed(1, SUGGESTIONS_TRIED)
                .mapToObj(number -> (stem.isEmpty() ? "player" : stem) + number)
                .filter(nick -> profiles.byUniqueNick(game, nick).isEmpty())
                .limit(SUGGESTIONS)
                .toList();
        return BackslashPairs.EMPTY
                .with("us", free.size())
                .with(each(free, nick -> BackslashPairs.of("nick", nick)))
                .with("usdone", "");
    }

    private int requireSearcher(Game game, BackslashPairs request, InetAddress from) {
        return keys.searcher(game, request, from)
                .orElseThrow(() -> new Refusal(ErrorCode.NO_SESSION, "This search is for players who are logged in."));
    }

    private static BackslashPairs listed(String key, List<RetailProfile> found) {
        return each(
                found, profile -> BackslashPairs.EMPTY.with(key, profile.id()).with(names(profile)));
    }

    private static <T> BackslashPairs each(List<T> items, Function<T, BackslashPairs> form) {
        return new BackslashPairs(
                items.stream().flatMap(item -> form.apply(item).list().stream()).toList());
    }
}
