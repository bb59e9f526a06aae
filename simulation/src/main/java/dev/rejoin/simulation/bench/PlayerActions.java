package dev.rejoin.simulation.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** What a player does, each with all the requests that it takes. */
final class PlayerActions {
    static final String TOP = "/v1/boards/score?limit=100&level=";
    static final String SERVERS = "/v1/servers?limit=100";

    private final SplittableRandom random = new SplittableRandom(1);

    int below(int bound) {
        return random.nextInt(bound);
    }

    double below(double bound) {
        return random.nextDouble(bound);
    }

    <T> T any(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    CompletableFuture<?> position(SimulatedClient player, int around) {
        return player.read("/v1/boards/score?limit=11&level=" + any(BenchGame.LEVELS) + "&around=" + around);
    }

    /** Start, confirmation and result. The scores are as the stored ones, so some are new bests. */
    CompletableFuture<?> match(SimulatedClient host, SimulatedClient guest) {
        String plan = "{\"level\":\"%s\",\"players\":[%d,%d]}".formatted(any(BenchGame.LEVELS), host.id(), guest.id());
        return host.call("POST", "/v1/matches", plan).thenCompose(started -> {
            String match = "/v1/matches/" + SimulatedClient.field(started, "id");
            return guest.call("PUT", match + "/confirmation", "")
                    .thenCompose(confirmed -> host.call(
                            "PUT", match + "/result", "{\"scores\":[%s,%s]}".formatted(score(host), score(guest))))
                    .thenAccept(result -> {
                        if (!SimulatedClient.field(result, "state").equals("ranked")) {
                            throw new IllegalStateException("A match was not ranked: " + result);
                        }
                    });
        });
    }

    static String login(int player, String password) {
        return "{\"profileId\":%d,\"password\":\"%s\"}".formatted(player, password);
    }

    private String score(SimulatedClient player) {
        return "{\"profile\":%d,\"score\":%d,\"combo\":%d}".formatted(player.id(), below(10_000_000), below(1_000_000));
    }
}
