package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.GameSpyRules;
import dev.rejoin.contracts.game.WebFile;
import dev.rejoin.wire.gamespy.motd.ChecksummedMotd;
import java.io.IOException;
import java.net.InetAddress;

/** Fetches what a built-in title needs from its publisher's web server, and checks it as the title does. */
final class WebFilesStep {
    private static final int HTTP = 80;

    private WebFilesStep() {}

    static Finding check(Examination examination, InetAddress ip, GameSpyRules known) {
        // A port that takes TLS takes nothing from a game.
        int port = examination.isSecure() ? HTTP : examination.port();
        SocketProbe probe = examination.probe(ip, port);
        String hostname = known.hostnames().get(0);
        for (WebFile file : known.files()) {
            String path = file.path().replace("*", "doctor");
            String url = "http://" + hostname + path;
            String[] answer;
            try {
                String request = "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n".formatted(path, hostname);
                answer = probe.tcp(request.getBytes(ISO_8859_1), soFar -> false).split("\r\n\r\n", 2);
            } catch (IOException e) {
                return Finding.fail(
                        "TCP %s does not answer: %s.".formatted(IpAddresses.format(ip, port), Examination.reason(e)),
                        "The game stays offline without " + url + ". Lead plain HTTP on port 80 to the gateway.");
            }
            if (answer.length < 2 || !answer[0].matches("(?s)HTTP/1\\.[01] 200.*")) {
                return Finding.fail(
                        url + " is not served.",
                        "List %s in gamespy.hostnames. A proxy must pass that name on to the gateway, without a redirect."
                                .formatted(hostname));
            }
            if (!isAccepted(file, answer[1].getBytes(ISO_8859_1))) {
                return Finding.fail(
                        "The game would refuse " + url + ".",
                        "Take gamespy.files out of the game's file, or an upload back with 'rejoin admin motd-file GAME --remove'.");
            }
        }
        String seen = "The game would accept its files from " + hostname + ".";
        return port == HTTP
                ? Finding.ok(seen)
                : Finding.warn(seen, "Games ask only at 80. Forward that port to this one, or use --port 80.");
    }

    private static boolean isAccepted(WebFile file, byte[] content) {
        return switch (file.form()) {
            case MOTD_CHECKSUMMED_TEXT -> ChecksummedMotd.readText(content).isPresent();
            case MOTD_CHECKSUMMED_BINARY -> ChecksummedMotd.readBinary(content).isPresent();
            case FIXED, MOTD_TEXT -> content.length > 0;
        };
    }
}
