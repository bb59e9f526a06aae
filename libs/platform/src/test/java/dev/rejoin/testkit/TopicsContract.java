package dev.rejoin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.platform.backplane.Records;
import dev.rejoin.platform.backplane.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The part of {@link BackplaneContract} that is about {@link Topics}. */
public abstract class TopicsContract extends BackplaneContract {
    private final String topic = Ids.random();
    private final Arrivals<String> heard = new Arrivals<>();
    private final List<Subscription> subscriptions = new ArrayList<>();

    @AfterEach
    void unsubscribe() {
        subscriptions.forEach(Subscription::stop);
    }

    @Test
    void everySubscriberHearsItsOwnTopicFromThenOn() {
        Arrivals<String> second = new Arrivals<>();
        publish("early");
        subscribe(heard);
        subscribe(second);
        backplane().topics().publish(Records.NO_GAME, topic + "*", "elsewhere").join();
        publish("Grüße 🛹\n");
        publish("");

        assertThat(heard.next(2)).containsExactly("Grüße 🛹\n", "").isEqualTo(second.next(2));
    }

    @Test
    void racingPublishersEachKeepTheirOrderWithoutWaiting() {
        subscribe(heard);
        Race.run(
                4,
                sender -> IntStream.range(10, 60)
                        .mapToObj(number -> backplane().topics().publish(Records.NO_GAME, topic, sender + "/" + number))
                        .toList());

        List<String> all = heard.next(200);
        for (String sender : List.of("0/", "1/", "2/", "3/")) {
            assertThat(all.stream()
                            .filter(message -> message.startsWith(sender))
                            .toList())
                    .hasSize(50)
                    .isSorted();
        }
    }

    @Test
    void stoppingOneSubscriberLeavesTheOthers() {
        Arrivals<String> unheard = new Arrivals<>();
        Subscription stopped = subscribe(unheard);
        subscribe(heard);
        stopped.stop();
        publish("1");
        publish("2");

        assertThat(heard.next(2)).containsExactly("1", "2");
        assertThat(unheard.drain()).isEmpty();
    }

    @Test
    void aSubscriptionOutlastsALoss() {
        subscribe(heard);
        loseEverything();
        backplane().ping().join();
        publish("after");

        assertThat(heard.next()).isEqualTo("after");
    }

    private void publish(String message) {
        backplane().topics().publish(Records.NO_GAME, topic, message).join();
    }

    private Subscription subscribe(Arrivals<String> listener) {
        Subscription subscription = backplane().topics().subscribe(topic, listener);
        subscriptions.add(subscription);
        return subscription;
    }
}
