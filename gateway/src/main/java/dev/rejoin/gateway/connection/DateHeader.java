package dev.rejoin.gateway.connection;

import io.netty.handler.codec.DateFormatter;
import io.netty.util.AsciiString;
import java.time.Instant;
import java.util.Date;

/** The value of the {@code Date} header, formatted once a second rather than for each answer. */
record DateHeader(long second, AsciiString text) {
    private static volatile DateHeader latest = new DateHeader(0, AsciiString.EMPTY_STRING);

    static AsciiString now() {
        Instant now = Instant.now();
        DateHeader header = latest;
        if (header.second != now.getEpochSecond()) {
            header = new DateHeader(now.getEpochSecond(), AsciiString.of(DateFormatter.format(Date.from(now))));
            latest = header;
        }
        return header.text;
    }
}
