package dev.rejoin.profile.report;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.Paging;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.chat.ChatLine;
import dev.rejoin.contracts.chat.ChatNicks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.match.BoardCalls;
import dev.rejoin.contracts.match.BoardQuery;
import dev.rejoin.contracts.match.MatchApi;
import dev.rejoin.contracts.state.ServerNames;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.ProfileRepository;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds what a report is about, and notes what a moderator will need once it is gone. */
@Component
class TargetFinder {
    private static final int MAX_NAME_LENGTH = 128;

    private final GameDatabase database;
    private final ProfileRepository profiles;
    private final ChatNicks nicks;
    private final ServerNames servers;
    private final MatchApi match;

    /**
     * @param subject the same for a repeat
     * @param author whose lines go with the report
     */
    record Found(String subject, Report.Target target, ChatLine.@Nullable Author author) {}

    TargetFinder(
            GameDatabase database, ProfileRepository profiles, ChatNicks nicks, ServerNames servers, MatchApi match) {
        this.database = database;
        this.profiles = profiles;
        this.nicks = nicks;
        this.servers = servers;
        this.match = match;
    }

    /** @param heard the recent lines that the reporter could have read */
    Found find(Game game, ReportRequest request, List<ChatLine> heard) {
        if (Stream.of(request.profile(), request.guest(), request.server(), request.score())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            throw Refusal.invalid("Give exactly one of 'profile', 'guest', 'server' and 'score'.");
        }
        if (request.guest() != null) {
            return guest(game, InputChecks.line("guest", request.guest(), MAX_NAME_LENGTH), request.quote(), heard);
        }
        if (request.server() != null) {
            return server(game, InputChecks.line("server", request.server(), MAX_NAME_LENGTH));
        }
        if (request.score() != null) {
            return score(game, request.score());
        }
        return profile(game, InputChecks.profileId("profile", request.profile()));
    }

    private Found profile(Game game, int id) {
        PlayerRef player = player(game, id);
        return new Found(
                "profile:" + id,
                new Report.Target("profile", player.name(), player, null, null, null),
                ChatLine.Author.of(player, null));
    }

    /** Whoever spoke under the nick comes before whoever has it now. */
    private Found guest(Game game, String shownName, @Nullable String quote, List<ChatLine> heard) {
        String nick = shownName.replaceFirst(" \\(guest\\)$", "");
        List<ChatLine> said = heard.stream()
                .filter(line ->
                        line.from().connection() != null && line.from().name().equalsIgnoreCase(nick))
                .toList();
        ChatLine.Author author = last(said.stream().filter(line -> Evidence.quotes(line, quote)))
                .or(() -> last(said.stream()))
                .or(() -> nicks.find(game, nick))
                .orElseThrow(() -> Refusal.notFound(
                        "Nobody has the nick " + InputChecks.quote(nick) + " in chat, or has lately spoken under it."));
        if (author.profile() != null) {
            return profile(game, author.profile());
        }
        return new Found(
                "guest:" + author.address() + "/" + nick.toLowerCase(Locale.ROOT),
                new Report.Target("guest", author.name(), null, author.address(), null, null),
                author);
    }

    private Found server(Game game, String id) {
        ServerNames.Details server = servers.details(game, id)
                .orElseThrow(() -> Refusal.notFound("The server " + InputChecks.quote(id) + " is not listed."));
        PlayerRef host = server.host();
        return new Found(
                "server:" + id,
                new Report.Target(
                        "server",
                        server.name(),
                        host,
                        server.address(),
                        new Report.Server(id, server.map(), server.mode()),
                        null),
                host == null ? null : ChatLine.Author.of(host, null));
    }

    private Found score(Game game, ReportRequest.Score score) {
        int id = InputChecks.profileId("score.profile", score.profile());
        BoardQuery query = new BoardQuery(
                InputChecks.line("score.board", score.board(), MAX_NAME_LENGTH),
                InputChecks.optionalLine("score.level", score.level(), MAX_NAME_LENGTH),
                InputChecks.optionalLine("score.period", score.period(), MAX_NAME_LENGTH),
                id,
                new Paging(1, null));
        PlayerRef player = player(game, id);
        MatchApi.BoardPlace place = BoardCalls.relay(() -> match.boardPlace(game.id(), query));
        Report.Score noted = new Report.Score(
                query.board(), query.level(), query.period(), place.position(), place.value(), place.match());
        return new Found(
                "score:" + id + "/" + place.ranking(),
                new Report.Target("score", player.name(), player, null, null, noted),
                ChatLine.Author.of(player, null));
    }

    private PlayerRef player(Game game, int id) {
        return database.read(game, () -> profiles.require(id)).ref();
    }

    private static Optional<ChatLine.Author> last(Stream<ChatLine> lines) {
        return lines.reduce((earlier, later) -> later).map(ChatLine::from);
    }
}
