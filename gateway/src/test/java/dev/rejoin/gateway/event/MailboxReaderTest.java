package dev.rejoin.gateway.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.platform.backplane.MemoryBackplane;
import dev.rejoin.testkit.ManualTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailboxReaderTest {
    private final Mailboxes mailboxes = new MemoryBackplane().mailboxes("thug2");
    private final MailboxReader reader = new MailboxReader(
            mailboxes, "session", mailboxes.open("session").join(), CompletableFuture::new, () -> {}, new ManualTime());

    @ParameterizedTest
    @ValueSource(strings = {"server.updated", "room.joined", "room.left"})
    void aPatientReaderLeavesWhatCanWaitUntilChatComes(String type) {
        String minor = post(type);
        EventBatch held = reader.next(true).join();
        assertThat(held.events()).isEmpty();
        assertThat(held.deferred()).isOne();

        String chat = post("room.chat");
        assertThat(reader.next(true).join().events()).containsExactly(minor, chat);
    }

    private String post(String type) {
        String event = "{\"type\":\"" + type + "\"}";
        mailboxes.post(List.of("session"), event, null).join();
        return event;
    }
}
