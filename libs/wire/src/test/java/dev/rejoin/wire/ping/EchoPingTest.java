package dev.rejoin.wire.ping;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EchoPingTest {
    private static final long TOKEN = 0x01020304050607f8L;

    @Test
    void theBytesAreAsDocumented() {
        assertThat(EchoPing.REJOIN.request(TOKEN)).asHexString().isEqualTo("524A50494E4701020304050607F8");
        assertThat(EchoPing.REJOIN.reply(TOKEN)).asHexString().isEqualTo("524A504F4E4701020304050607F8");
        assertThat(EchoPing.QR2.request(TOKEN)).asHexString().isEqualTo("FEFD0201020304050607F8");
        assertThat(EchoPing.QR2.reply(TOKEN)).asHexString().isEqualTo("0501020304050607F8");
    }
}
