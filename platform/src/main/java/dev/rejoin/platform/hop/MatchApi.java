package dev.rejoin.platform.hop;

import dev.rejoin.platform.api.Rating;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.service.annotation.DeleteExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import org.springframework.web.service.annotation.PutExchange;

/** match-service's internal routes. Only that service implements them, and only its callers need this interface. */
@HttpExchange("/internal")
public interface MatchApi {
    /** How many players one call may ask about. */
    int MAX_RATINGS = 1000;

    record RatingQuery(List<Integer> profiles) {}

    /** Has an entry for each profile that was asked about. */
    record RatingAnswer(Map<Integer, Rating> ratings) {}

    /** Copies may arrive twice or out of order: the highest revision stands. */
    record PlayerCopy(long accountId, String name, long revision) {}

    @PostExchange("/ratings")
    RatingAnswer ratings(@RequestHeader(Hop.GAME) String game, @RequestBody RatingQuery query);

    @PutExchange("/players/{id}")
    void putPlayer(@RequestHeader(Hop.GAME) String game, @PathVariable int id, @RequestBody PlayerCopy player);

    /** Final: a copy that arrives later does not bring the player back. */
    @DeleteExchange("/players/{id}")
    void erasePlayer(@RequestHeader(Hop.GAME) String game, @PathVariable int id);
}
