package dev.rejoin.wire.gamespy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListReader;
import dev.rejoin.wire.gamespy.browse.ListWriter;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class SafeQuotesTest {
    private static final String HOSTILE = "\033[2J\u009b" + "x".repeat(5000);

    @Test
    void aServersRefusalIsShortAndCannotSteerATerminal() {
        FromBrowser.Query query = FromBrowser.Query.of("gmtest", "", List.of(), 0);

        assertThat(SafeQuotes.of(HOSTILE)).startsWith("?[2J?x").hasSize(300);
        assertThatThrownBy(() -> ListReader.read(new ByteArrayInputStream(ListWriter.error(HOSTILE)), query, "key"))
                .hasMessage(SafeQuotes.of("Query Error: " + HOSTILE));
        assertThatThrownBy(() ->
                        new ChatStream(1).accepted("key", IrcLine.of("ERROR").saying(HOSTILE)))
                .hasMessageEndingWith(SafeQuotes.of("ERROR :" + HOSTILE));
    }
}
