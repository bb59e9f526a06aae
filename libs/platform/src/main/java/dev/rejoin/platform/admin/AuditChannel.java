package dev.rejoin.platform.admin;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.live.Await;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.contracts.live.Replica;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Carries audit entries over the backplane to motd-service, which keeps each game's log, and brings back its receipt. */
public final class AuditChannel {
    private static final Duration RECEIPT_TIMEOUT = Duration.ofSeconds(3);
    private final LiveTopic<Submission> submissions;
    private final LiveTopic<String> receipts;
    private final Replica replica;
    private final GameCatalogue catalogue;
    private final Map<String, CompletableFuture<Boolean>> awaited = new ConcurrentHashMap<>();

    record Submission(String game, String sender, AuditEntry entry) {}

    public AuditChannel(LiveTopics topics, Replica replica, GameCatalogue catalogue) {
        this.submissions = topics.topic("audit", Submission.class);
        this.receipts = topics.topic("audit-receipts", String.class);
        this.replica = replica;
        this.catalogue = catalogue;
        receipts.listen(id -> Optional.ofNullable(awaited.get(id)).ifPresent(receipt -> receipt.complete(true)));
    }

    /** Returns once the entry is committed, or refuses. Delivering an entry again does no harm. */
    public void deliver(Game game, AuditEntry entry) {
        CompletableFuture<Boolean> receipt = new CompletableFuture<>();
        awaited.put(entry.id(), receipt);
        try {
            Await.result(submissions.publish(new Submission(game.id(), replica.id(), entry)));
            Await.result(receipt, RECEIPT_TIMEOUT, "motd-service, which keeps the audit log, does not answer.");
        } finally {
            awaited.remove(entry.id());
        }
    }

    /** For the keeper of the log. Each of its replicas is given each entry. */
    public void receive(BiConsumer<Game, AuditEntry> store) {
        submissions.listen(submission -> catalogue.byId(submission.game()).ifPresent(game -> {
            store.accept(game, submission.entry());
            Await.result(receipts.send(submission.sender(), submission.entry().id()));
        }));
    }
}
