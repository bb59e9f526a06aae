package dev.rejoin.platform.backplane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.MailboxesContract;
import dev.rejoin.testkit.ManualTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemoryMailboxesTest extends MailboxesContract {
    private final MemoryBackplane backplane = new MemoryBackplane();

    @Override
    protected Backplane backplane() {
        return backplane;
    }

    @Override
    protected void loseEverything() {
        backplane.clear();
    }

    /** The mailboxes share their events by number, so a miscount would show a player someone else's event. */
    @Test
    void underAnyMixOfCallsEachMailboxHasItsOwnEventsAndNoLetterIsLeftOver() {
        MemoryMailboxes mailboxes = new MemoryMailboxes(new ManualTime());
        Map<String, List<String>> expected = new HashMap<>();
        Random random = new Random(9);
        for (int step = 0; step < 30_000; step++) {
            String session = "s" + random.nextInt(6);
            if (random.nextInt(1500) == 0) {
                mailboxes.drop(session).join();
                expected.remove(session);
            } else if (random.nextInt(20) == 0) {
                mailboxes.open(session).join();
                assertThat(mailboxes.read(session, null).join().orElseThrow().events())
                        .isEqualTo(expected.computeIfAbsent(session, unused -> new ArrayList<>()));
            } else {
                String key = random.nextBoolean() ? null : "k" + random.nextInt(2000) + " ";
                String event = key + "event " + step;
                List<String> sessions =
                        random.ints(3, 0, 6).mapToObj(number -> "s" + number).toList();
                mailboxes.post(sessions, event, key).join();
                sessions.stream()
                        .map(expected::get)
                        .filter(events -> events != null
                                && (key == null || events.stream().noneMatch(held -> held.startsWith(key))))
                        .forEach(events -> {
                            events.add(event);
                            events.subList(0, Math.max(0, events.size() - Mailboxes.MAX_EVENTS))
                                    .clear();
                        });
            }
        }
        assertThat(mailboxes.eventsHeld())
                .isEqualTo(expected.values().stream()
                        .flatMap(List::stream)
                        .distinct()
                        .count());
        mailboxes.clear();
        assertThat(mailboxes.eventsHeld()).isZero();
    }

    @Test
    void anEventGoesSomeMinutesAfterItWasReadAndNeverBefore() {
        ManualTime time = new ManualTime();
        MemoryMailboxes mailboxes = new MemoryMailboxes(time);
        Mailboxes.Cursor start = mailboxes.open("s").join();
        mailboxes.post(List.of("s"), "read", null).join();
        Mailboxes.Cursor after = new Mailboxes.Cursor(start.epoch(), 1);
        mailboxes.read("s", after).join();
        mailboxes.post(List.of("s"), "unread", null).join();

        time.advance(MemoryMailboxes.KEPT_AFTER_READING.minusSeconds(1));
        mailboxes.read("s", after).join();
        assertThat(mailboxes.read("s", start).join().orElseThrow().events()).containsExactly("read", "unread");

        for (int round = 0; round < 3; round++) {
            time.advance(MemoryMailboxes.KEPT_AFTER_READING);
            assertThat(mailboxes.read("s", after).join().orElseThrow().events()).containsExactly("unread");
            assertThat(mailboxes.eventsHeld()).isOne();
        }
        assertThat(mailboxes.read("s", start).join().orElseThrow().gap()).isTrue();
    }

    @Test
    void aRepeatIsDroppedEvenAfterTheFirstIsForgotten() {
        ManualTime time = new ManualTime();
        MemoryMailboxes mailboxes = new MemoryMailboxes(time);
        Mailboxes.Cursor after = new Mailboxes.Cursor(mailboxes.open("s").join().epoch(), 1);
        mailboxes.post(List.of("s"), "first", "key").join();
        mailboxes.read("s", after).join();
        time.advance(MemoryMailboxes.KEPT_AFTER_READING);
        mailboxes.read("s", after).join();
        assertThat(mailboxes.eventsHeld()).isZero();

        mailboxes.post(List.of("s"), "repeat", "key").join();
        mailboxes.post(List.of("s"), "other", "other key").join();

        assertThat(mailboxes.read("s", after).join().orElseThrow().events()).containsExactly("other");
    }

    @Test
    void aMailboxThatIsRestoredOnHearingOfTheLossStays() {
        backplane.records().watch("sessions", new Records.Listener() {
            @Override
            public void changed(Records.Change change) {}

            @Override
            public void lost() {
                backplane.mailboxes("thug2").open("restored").join();
            }
        });
        backplane.clear();

        assertThat(backplane.mailboxes("thug2").read("restored", null).join()).isPresent();
    }
}
