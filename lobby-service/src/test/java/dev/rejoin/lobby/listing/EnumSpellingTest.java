package dev.rejoin.lobby.listing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.Json;
import dev.rejoin.lobby.server.QueryProtocol;
import dev.rejoin.lobby.server.ReportingProtocol;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The API and the backplane's records have these words, which follow from the constants' names. */
class EnumSpellingTest {
    @Test
    void verdictsAndProtocolsKeepTheirSpelling() {
        assertSpelled(
                ListingStatus.values(),
                "listed",
                "no-answer",
                "private-address",
                "wrong-key",
                "delisted",
                "full",
                "shut-down",
                "no-heartbeat",
                "key-refused",
                "login-refused");
        assertSpelled(ReportingProtocol.values(), "rejoin", "gamespy", "quakeworld");
        assertSpelled(QueryProtocol.values(), "rejoin", "qr1", "qr2", "quakeworld");
    }

    private static void assertSpelled(Object[] constants, String... words) {
        String json = Json.text(List.of(words));
        assertThat(Json.text(constants)).isEqualTo(json);
        assertThat(Json.read(json, constants.getClass())).isEqualTo(constants);
    }
}
