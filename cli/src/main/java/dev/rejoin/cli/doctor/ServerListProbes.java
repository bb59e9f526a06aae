package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.game.Compatibility;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.ChallengeResponse;
import dev.rejoin.wire.gamespy.browse.Enctype2;
import dev.rejoin.wire.gamespy.browse.FromBrowser;
import dev.rejoin.wire.gamespy.browse.ListReader;
import dev.rejoin.wire.gamespy.browse.ListRequestV1;
import dev.rejoin.wire.gamespy.browse.ListV1;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Asks for a list of servers as a title does, with a filter that matches none. */
final class ServerListProbes {
    private static final String NOTHING = "1 = 0";
    private static final int GREETING_BYTES = ListV1.greeting("ABCDEF").length;

    private ServerListProbes() {}

    static Optional<Finding> version1(SocketProbe probe, ProbingTitle title) throws IOException {
        String key = title.key();
        boolean encrypted = key != null && title.services().contains(Compatibility.Service.LIST_V1_ENCTYPE2);
        String answer = probe.tcp(
                GREETING_BYTES,
                greeting -> request(title, encrypted, challengeIn(greeting).orElse("")),
                soFar -> soFar.endsWith(BackslashPairs.FINAL));
        String greeting = answer.substring(0, Math.min(answer.length(), GREETING_BYTES));
        String list = answer.substring(greeting.length());
        return challengeIn(greeting).map(challenge -> {
            Optional<String> error =
                    list.startsWith("\\error\\") ? BackslashPairs.parse(list).get("error") : Optional.empty();
            if (error.isPresent() || (list.isEmpty() && !encrypted)) {
                return GameSpyProbes.refusal(error.orElse("no list follows its greeting"));
            }
            String clear = key != null && encrypted
                    ? new String(
                            Enctype2.decrypt(key, list.getBytes(ISO_8859_1)).orElse(new byte[0]), ISO_8859_1)
                    : list;
            return clear.endsWith(BackslashPairs.FINAL)
                    ? Finding.ok(encrypted ? "sends a list with enctype 2." : "sends a list.")
                    : unreadable(title);
        });
    }

    /** Without the title's key, only the header and an error can be read. */
    static Optional<Finding> version2(SocketProbe probe, ProbingTitle title) throws IOException {
        FromBrowser.Query query = FromBrowser.Query.of(title.gamename(), NOTHING, List.of("hostname"), 0);
        String answer = probe.tcp(query.encode(), ListReader::startsWithHeader);
        if (!ListReader.startsWithHeader(answer)) {
            return ListReader.errorIn(answer).map(GameSpyProbes::refusal);
        }
        if (title.key() == null) {
            return Optional.of(Finding.ok("answers a query."));
        }
        try {
            ListReader.read(new ByteArrayInputStream(answer.getBytes(ISO_8859_1)), query, title.key());
            return Optional.of(Finding.ok("sends a list."));
        } catch (IOException e) {
            return Optional.of(unreadable(title));
        }
    }

    private static byte[] request(ProbingTitle title, boolean encrypted, String challenge) {
        String key = title.key();
        String response = key == null
                ? "doctor"
                : encrypted ? Enctype2.response(key, challenge) : ChallengeResponse.of(key, challenge);
        String enctype = encrypted ? ListRequestV1.ENCRYPTED : ListRequestV1.CLEAR;
        return new ListRequestV1(title.gamename(), response, enctype, "", title.gamename(), NOTHING).encode();
    }

    private static Optional<String> challengeIn(String greeting) {
        return BackslashPairs.parse(greeting).get("secure");
    }

    private static Finding unreadable(ProbingTitle title) {
        return Finding.fail(
                "sends no list that " + title.gamename() + " can read.",
                "Compare the title's key with that in 'rejoin games show " + title.gamename() + "'.");
    }
}
