package dev.rejoin.cli.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.wire.gamespy.BackslashPairs;
import dev.rejoin.wire.gamespy.chat.ChatStream;
import dev.rejoin.wire.gamespy.chat.IrcLine;
import dev.rejoin.wire.gamespy.gp.GpError;
import dev.rejoin.wire.gamespy.natneg.NatMessage;
import dev.rejoin.wire.gamespy.report.FromHost;
import dev.rejoin.wire.gamespy.report.ToHost;
import dev.rejoin.wire.gamespy.stats.FromStats;
import dev.rejoin.wire.gamespy.stats.KeyRequest;
import dev.rejoin.wire.gamespy.stats.StatsFrames;
import java.io.IOException;
import java.util.Optional;

/** What to say to each GameSpy port. None of it needs an account, or leaves anything behind. */
final class GameSpyProbes {
    private GameSpyProbes() {}

    /** Gives a finding that goes on from the port's address, or nothing if the answer is in another protocol. */
    static Optional<Finding> ask(WellKnownPort port, SocketProbe probe, ProbingTitle title) throws IOException {
        return switch (port) {
            case GAMESPY_REPORTING -> reporting(probe, title.gamename());
            case GAMESPY_LIST_V1 -> ServerListProbes.version1(probe, title);
            case GAMESPY_BROWSING -> ServerListProbes.version2(probe, title);
            case GAMESPY_CHAT -> chat(probe, title.gamename());
            case GAMESPY_NATNEG -> natneg(probe);
            case GAMESPY_PROFILES -> profiles(probe, title);
            case GAMESPY_SEARCH -> search(probe, title.gamename());
            case GAMESPY_STATS -> stats(probe);
            case GAMESPY_KEYS -> keys(probe);
            default -> throw new IllegalArgumentException("No title uses " + port);
        };
    }

    private static Optional<Finding> reporting(SocketProbe probe, String gamename) throws IOException {
        return only(
                        ToHost.Availability.class,
                        ToHost.decode(probe.udp(new FromHost.AvailabilityCheck(gamename).encode())))
                .map(answer -> switch (answer.status()) {
                    case ToHost.Availability.AVAILABLE -> Finding.ok("says that " + gamename + " is available.");
                    case ToHost.Availability.DOWN_FOR_NOW ->
                        Finding.fail(
                                "says that " + gamename + " is in maintenance.",
                                "Make it available again with rejoin admin.");
                    default ->
                        Finding.fail(
                                "says that " + gamename + " is retired or unknown.",
                                "Make it available with rejoin admin, or give lobby-service the same game files as the gateway (rejoin.games).");
                });
    }

    private static Optional<Finding> chat(SocketProbe probe, String gamename) throws IOException {
        byte[] request = (ChatStream.request(gamename).written() + "\r\n").getBytes(ISO_8859_1);
        IrcLine answer = IrcLine.parse(probe.tcp(request, text -> text.contains("\n"))
                .lines()
                .findFirst()
                .orElse(""));
        return switch (answer.command()) {
            case "705" -> Optional.of(Finding.ok("starts its cipher."));
            case "ERROR" -> Optional.of(refusal(answer.parameter(0)));
            default -> Optional.empty();
        };
    }

    private static Optional<Finding> natneg(SocketProbe probe) throws IOException {
        return only(
                        NatMessage.AddressReply.class,
                        NatMessage.decode(probe.udp(new NatMessage.AddressCheck(3, 0, 1).encode())))
                .map(reply -> Finding.ok("sees this machine as "
                        + IpAddresses.format(reply.seenAs().getAddress()) + "."));
    }

    /** A challenge comes even where nobody can log in. Only a login that gets as far as its unknown email shows more. */
    private static Optional<Finding> profiles(SocketProbe probe, ProbingTitle title) throws IOException {
        BackslashPairs anyone =
                BackslashPairs.of("login", "").with("user", "doctor@" + Ids.random() + "@doctor.invalid");
        // Titles from before late 2003 send no gamename.
        BackslashPairs login = title.productId() != null
                ? anyone.with("productid", title.productId())
                : anyone.with("gamename", title.gamename());
        String text = probe.tcp(
                login.message(), soFar -> soFar.contains("\\errmsg\\") && soFar.endsWith(BackslashPairs.FINAL));
        BackslashPairs answer = BackslashPairs.parse(text.replace(BackslashPairs.FINAL, ""));
        String cause = answer.get("errmsg").orElse("no answer to a login");
        return answer.get("challenge").map(challenge -> {
            if (answer.integer("err").equals(Optional.of(GpError.LOGIN_EMAIL.code()))) {
                return Finding.ok("takes logins.");
            }
            return cause.contains("rejoin.sealing-keys")
                    ? Finding.fail(
                            "takes no logins, as it has no key to seal passwords with.",
                            "Set rejoin.sealing-keys on every profile-service.")
                    : refusal(cause);
        });
    }

    private static Optional<Finding> search(SocketProbe probe, String gamename) throws IOException {
        BackslashPairs search = BackslashPairs.of("search", "")
                .with("uniquenick", "rejoin_doctor")
                .with("gamename", gamename);
        BackslashPairs answer = BackslashPairs.parse(firstMessage(probe, search.message()));
        return answer.get("bsrdone")
                .map(done -> Finding.ok("answers a search."))
                .or(() -> answer.get("errmsg").map(GameSpyProbes::refusal));
    }

    private static Optional<Finding> stats(SocketProbe probe) throws IOException {
        StatsFrames frames = new StatsFrames(Integer.MAX_VALUE);
        frames.add(firstMessage(probe, new byte[0]).getBytes(ISO_8859_1));
        return only(FromStats.Challenge.class, frames.next().flatMap(FromStats::decode))
                .map(challenge -> Finding.ok("sends a challenge."));
    }

    private static Optional<Finding> keys(SocketProbe probe) throws IOException {
        return KeyRequest.open(probe.udp(new KeyRequest(0, "0".repeat(72), 1).encode()))
                .get("uok")
                .map(ok -> Finding.ok("accepts a key."));
    }

    private static String firstMessage(SocketProbe probe, byte[] request) throws IOException {
        return probe.tcp(request, text -> text.contains(BackslashPairs.FINAL));
    }

    private static <T> Optional<T> only(Class<T> type, Optional<?> message) {
        return message.filter(type::isInstance).map(type::cast);
    }

    static Finding refusal(String cause) {
        return Finding.fail(
                "refuses: " + cause.substring(0, Math.min(cause.length(), 200)),
                "If it lacks the gamename, give every service the same game files (rejoin.games). End maintenance or a ban with rejoin admin. Its log has any other cause.");
    }
}
