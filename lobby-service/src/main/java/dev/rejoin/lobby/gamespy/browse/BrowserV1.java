package dev.rejoin.lobby.gamespy.browse;

import dev.rejoin.lobby.gamespy.report.Letters;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.net.Conversation;
import dev.rejoin.platform.net.Dialogue;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.gamespy.Pairs;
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
final class BrowserV1 implements Dialogue<String> {
    private static final Port PORT = Port.GAMESPY_LIST_V1;
    private static final int CIPHER_KEY_LENGTH = 8;

    private final String challenge = Letters.random(6);
    private final Conversation conversation;
    private final ListAdmission admission;
    private final Directory directory;

    BrowserV1(Conversation conversation, ListAdmission admission, Directory directory) {
        this.conversation = conversation;
        this.admission = admission;
        this.directory = directory;
    }

    @Override
    public void opened() {
        conversation.send(ListV1.greeting(challenge));
    }

    @Override
    public void received(String text) {
        ListRequestV1 request = ListRequestV1.parse(text).orElse(null);
        if (request == null) {
            conversation.drop("junk");
            return;
        }
        if (request.enctype().equals(ListRequestV1.ENCRYPTED)) {
            keyOf(request).ifPresent(key -> {
                String random = Letters.random(Math.max(CIPHER_KEY_LENGTH, key.length()));
                conversation.send(Enctype2.encrypt(key, random, answerTo(request)));
            });
        } else {
            // The response goes unchecked: it proves nothing, and qstat sends a constant.
            conversation.send(answerTo(request));
        }
        conversation.close();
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
            Search search =
                    admission.admit(PORT, conversation.remote().getAddress(), request.forGame(), request.filter());
            return switch (request.mode()) {
                case ListV1.COMPACT -> ListV1.compact(addresses(search));
                case "groups" -> TablesV1.groups(directory.groups(search));
                case "info2" ->
                    TablesV1.servers(List.copyOf(directory.servers(search, true).values()));
                default -> ListV1.text(addresses(search));
            };
        } catch (Refusal refusal) {
            admission.count(PORT, refusal);
            // A reader of any other form would take the words for entries.
            return request.mode().isEmpty()
                    ? Pairs.of("error", refusal.detail()).message()
                    : Pairs.EMPTY.message();
        }
    }

    private List<InetSocketAddress> addresses(Search search) {
        return directory.servers(search, true).values().stream()
                .map(ListEntry::address)
                .toList();
    }
}
