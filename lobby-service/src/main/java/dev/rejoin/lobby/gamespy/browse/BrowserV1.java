package dev.rejoin.lobby.gamespy.browse;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.lobby.gamespy.report.Letters;
import dev.rejoin.platform.error.Refusal;
import dev.rejoin.platform.net.Conversation;
import dev.rejoin.platform.net.Dialogue;
import dev.rejoin.platform.net.Listeners;
import dev.rejoin.platform.net.Port;
import dev.rejoin.wire.gamespy.Pairs;
import dev.rejoin.wire.gamespy.browse.ListEntry;
import dev.rejoin.wire.gamespy.browse.ListV1;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One connection of version 1: a greeting each way, one list, and the end. */
final class BrowserV1 implements Dialogue<String> {
    private final Conversation conversation;
    private final Directory directory;
    private final Listeners listeners;
    private @Nullable Pairs greeting;

    BrowserV1(Conversation conversation, Directory directory, Listeners listeners) {
        this.conversation = conversation;
        this.directory = directory;
        this.listeners = listeners;
    }

    @Override
    public void opened() {
        conversation.send(ListV1.greeting(Letters.random(6)));
    }
    /** The response goes unchecked: it proves nothing, and qstat sends a constant. */
    @Override
    public void received(String message) {
        // What a client appends to its greeting, such as a queryid, comes before the request.
        int start = message.indexOf("\\list\\");
        if (start >= 0) {
            conversation.send(answerTo(Pairs.parse(message.substring(start))));
            conversation.close();
        } else if (greeting == null) {
            greeting = Pairs.parse(message);
        } else {
            conversation.drop("junk");
        }
    }

    private byte[] answerTo(Pairs request) {
        String mode = request.get("list").orElse("");
        boolean compact = mode.equals(ListV1.COMPACT);
        try {
            if (!requireNonNullElse(greeting, request)
                    .get("enctype")
                    .orElse("0")
                    .equals("0")) {
                throw Refusal.invalid("Only enctype 0 is supported.");
            }
            if (!compact && !mode.isEmpty()) {
                throw Refusal.invalid("Only lists of addresses are supported.");
            }
            Directory.Search search = directory.admit(
                    conversation.remote().getAddress(),
                    request.get("gamename").orElse(""),
                    request.get("where").orElse(""));
            List<InetSocketAddress> servers = directory.servers(search).values().stream()
                    .map(ListEntry::address)
                    .toList();
            return compact ? ListV1.compact(servers) : ListV1.text(servers);
        } catch (Refusal refusal) {
            listeners.dropped(Port.GAMESPY_LIST_V1, refusal.code().wireName());
            // A client of the compact form would take the words for addresses.
            return compact
                    ? ListV1.compact(List.of())
                    : Pairs.of("error", refusal.detail()).message();
        }
    }
}
