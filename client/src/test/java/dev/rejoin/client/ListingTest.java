package dev.rejoin.client;

import static dev.rejoin.client.MockRejoin.json;
import static dev.rejoin.client.MockRejoin.reply;
import static dev.rejoin.client.Samples.server;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ListingTest extends ClientFixture {

    private static final String SERVERS = "GET /v1/servers";

    @BeforeEach
    void threePages() {
        rejoin.script(
                SERVERS,
                reply(200, "{'items':[" + server("s1") + "," + server("s2") + "],'next':'p&2'}"),
                reply(200, "{'items':[],'next':'p3'}"),
                reply(200, Samples.page(server("s3"))));
    }

    @Test
    void followsEveryCursorWithTheSameQuery() {
        List<Server> all = client.servers()
                .list(new ServerQuery().room("europe"))
                .withPageSize(2)
                .all();

        assertThat(all).extracting(Server::id).containsExactly("s1", "s2", "s3");
        assertThat(rejoin.received(SERVERS))
                .extracting(MockRejoin.Request::query)
                .containsExactly(
                        "room=europe&limit=2", "room=europe&limit=2&after=p&2", "room=europe&limit=2&after=p3");
    }

    @Test
    void aStreamFetchesOnlyThePagesThatItNeeds() {
        assertThat(client.servers().list().stream().limit(2).toList()).hasSize(2);
        assertThat(rejoin.received(SERVERS)).hasSize(1);
    }

    @Test
    void pagesCanBeTurnedByHand() {
        Listing<Server> servers = client.servers().list();

        assertThat(servers.pageAfter(servers.firstPage().next())).isEqualTo(new Page<>(List.of(), "p3"));
    }

    @Test
    void readsACompressedList() throws Exception {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(json(Samples.page(server("s1"))).toString().getBytes(UTF_8));
        }
        rejoin.script(SERVERS, request -> {
            request.exchange().getResponseHeaders().add("Content-Encoding", request.header("Accept-Encoding"));
            request.reply(200, zipped.toByteArray());
        });

        assertThat(client.servers().list().all()).extracting(Server::id).containsExactly("s1");
    }

    @Test
    void asksForManyProfilesInBatches() {
        rejoin.script("GET /v1/profiles", reply(200, Samples.page(Samples.PROFILE)));

        assertThat(client.profiles().getAll(List.of())).isEmpty();
        assertThat(client.profiles()
                        .getAll(IntStream.rangeClosed(1, 102).boxed().toList()))
                .hasSize(2);
        assertThat(rejoin.received("GET /v1/profiles").get(1).query()).isEqualTo("ids=101,102");
    }
}
