package dev.rejoin.platform.backplane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.testkit.MailboxesContract;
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

    @Test
    void aMailboxThatIsRestoredOnHearingOfTheLossStays() {
        backplane.records().watch("sessions", new Records.Listener() {
            @Override
            public void changed(Records.Change change) {}

            @Override
            public void lost() {
                backplane.mailboxes().open("restored").join();
            }
        });
        backplane.clear();

        assertThat(backplane.mailboxes().read("restored", null).join()).isPresent();
    }
}
