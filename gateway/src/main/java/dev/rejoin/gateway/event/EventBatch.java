package dev.rejoin.gateway.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.platform.backplane.Mailboxes;
import java.util.List;
import java.util.StringJoiner;

/**
 * What one read of a mailbox gave, and its two encodings. Events are JSON already, and are not parsed again.
 *
 * @param cursor the place of the last event
 * @param last whether the session has had its last event
 * @param deferred how many events that can wait were left in the mailbox
 */
record EventBatch(String session, List<String> events, Mailboxes.Cursor cursor, boolean last, int deferred) {
    private static final int FRAMING_LENGTH = 100;

    byte[] asJson() {
        StringJoiner batch = new StringJoiner(
                ",", "{\"session\":\"" + session + "\",\"cursor\":\"" + cursor.text() + "\",\"events\":[", "]}");
        events.forEach(batch::add);
        return batch.toString().getBytes(UTF_8);
    }

    /** There must be an event. */
    byte[] asServerSentEvents() {
        StringBuilder text = new StringBuilder(events.size() * (events.get(0).length() + FRAMING_LENGTH));
        long sequence = cursor.sequence() - events.size();
        for (String event : events) {
            text.append("id: ")
                    .append(cursor.epoch())
                    .append('-')
                    .append(++sequence)
                    .append("\ndata: {\"session\":\"")
                    .append(session)
                    .append("\",")
                    .append(event, 1, event.length())
                    .append("\n\n");
        }
        return text.toString().getBytes(UTF_8);
    }
}
