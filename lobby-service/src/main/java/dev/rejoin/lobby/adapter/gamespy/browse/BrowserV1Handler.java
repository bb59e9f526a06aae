package dev.rejoin.lobby.adapter.gamespy.browse;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.lobby.adapter.gamespy.Challenges;
import dev.rejoin.platform.net.TcpConnection;
import dev.rejoin.platform.net.TcpHandler;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.browse.Enctype2;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListRequestV1;
import dev.rejoin.wire.gamespy.browse.ListV1;
import dev.rejoin.wire.gamespy.browse.TablesV1;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One connection of version 1: a greeting each way, one list, and the end. */
final class BrowserV1Handler implements TcpHandler<String> {
    private static final WellKnownPort PORT = WellKnownPort.GAMESPY_LIST_V1;
    private static final int CIPHER_KEY_LENGTH = 8;

    private final String challenge = Challenges.random(6);
    private final TcpConnection connection;
    private final ListAdmission admission;
    private final BrowserListSource listSource;

    BrowserV1Handler(TcpConnection connection, ListAdmission admission, BrowserListSource listSource) {
        this.connection = connection;
        this.admission = admission;
        this.listSource = listSource;
    }

    @Override
    public void opened() {
        connection.send(ListV1.greeting(challenge));
    }

    @Override
    public void received(String text) {
        ListRequestV1 request = ListRequestV1.parse(text).orElse(null);
        if (request == null) {
            connection.drop("junk");
            return;
        }
        if (request.enctype().equals(ListRequestV1.ENCRYPTED)) {
            keyOf(request).ifPresent(key -> {
                String random = Challenges.random(Math.max(CIPHER_KEY_LENGTH, key.length()));
                connection.send(Enctype2.encrypt(key, random, answerTo(request)));
            });
        } else {
            // The response goes unchecked: it proves nothing, and qstat sends a constant.
            connection.send(answerTo(request));
        }
        connection.close();
    }

    /** The key that the response shows, or else the title's first: communities' own tools send a constant response. */
    private Optional<String> keyOf(ListRequestV1 request) {
        List<String> own = admission.keysOf(request.fromGame());
        Optional<String> shown = Stream.concat(own.stream(), admission.keysOf(request.forGame()).stream())
                .filter(key -> request.isSignedWith(key, challenge))
                .findFirst();
        if (shown.isPresent()) {
            return shown;
        }
        if (own.isEmpty()) {
            admission.count(PORT, admission.unknownGame(PORT, request.fromGame()));
        } else {
            admission.report(PORT, request.fromGame(), "wrong-key", "");
        }
        return own.stream().findFirst();
    }

    private byte[] answerTo(ListRequestV1 request) {
        try {
            if (!List.of(ListRequestV1.CLEAR, ListRequestV1.ENCRYPTED).contains(request.enctype())) {
                admission.report(PORT, request.forGame(), "unsupported-enctype", request.enctype());
                throw Refusal.invalid("Only enctypes 0 and 2 are supported.");
            }
            ListQuery listQuery =
                    admission.admit(PORT, connection.remote().getAddress(), request.forGame(), request.filter());
            return switch (request.mode()) {
                case ListV1.COMPACT -> ListV1.compact(addresses(listQuery));
                case "groups" -> TablesV1.groups(listSource.groups(listQuery));
                case "info2" ->
                    TablesV1.servers(
                            List.copyOf(listSource.servers(listQuery, true).values()));
                default -> ListV1.text(addresses(listQuery));
            };
        } catch (Refusal refusal) {
            admission.count(PORT, refusal);
            // A reader of any other form would take the words for entries.
            return request.mode().isEmpty()
                    ? BackslashPairs.of("error", refusal.detail()).message()
                    : BackslashPairs.EMPTY.message();
        }
    }

    private List<InetSocketAddress> addresses(ListQuery listQuery) {
        return listSource.servers(listQuery, true).values().stream()
                .map(ListEntry::address)
                .toList();
    }
}
