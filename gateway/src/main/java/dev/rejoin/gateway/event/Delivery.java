package dev.rejoin.gateway.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rejoin.platform.backplane.Mailboxes;
import java.util.List;

/**
 * What one read of a mailbox gave, and its two encodings. Events are JSON already, and are not parsed again.
 *
 * @param cursor the place of the last event
 * @param last whether the session has had its last event
 */
record Delivery(String session, List<String> events, Mailboxes.Cursor cursor, boolean last) {

    byte[] asBatch() {
        return ("{\"session\":\"" + session + "\",\"cursor\":\"" + cursor.text() + "\",\"events\":["
                        + String.join(",", events) + "]}")
                .getBytes(UTF_8);
    }

    byte[] asServerSentEvents() {
        StringBuilder text = new StringBuilder();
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
