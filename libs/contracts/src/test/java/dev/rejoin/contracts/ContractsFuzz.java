package dev.rejoin.contracts;

import static dev.rejoin.fuzz.Checks.decodesAndEncodes;
import static dev.rejoin.fuzz.Checks.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.api.AddressRanges;
import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.game.GameFileException;
import dev.rejoin.contracts.game.GameFileReader;
import dev.rejoin.contracts.game.ImportedGames;
import dev.rejoin.contracts.game.ImportsFile;
import dev.rejoin.contracts.game.ShippedGames;
import dev.rejoin.contracts.serverkey.LoginNames;
import dev.rejoin.contracts.serverkey.MvdsvReply;
import dev.rejoin.fuzz.Sample;
import dev.rejoin.fuzz.Target;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What all services read alike: addresses, fields and game files. */
final class ContractsFuzz {
    private ContractsFuzz() {}

    static List<Target> targets() {
        return List.of(
                Target.ofText(
                        "address", ContractsFuzz::address, "192.0.2.1:5150", "[2001:db8::1]:5150", "::ffff:192.0.2.1"),
                Target.ofText(
                        "address-range", ContractsFuzz::range, "192.0.2.9/24", "2001:db8::/33", "::ffff:192.0.2.1"),
                Target.ofText("mvdsv-login", ContractsFuzz::login, "Ann-12", "player_1-2147483647"),
                Target.ofText("field", ContractsFuzz::field, "Zoë", "2026-12-31T20:00:00.5+01:00"),
                Target.ofText(
                        "imports-file",
                        ContractsFuzz::importsFile,
                        "rejoin-imported-games\t1\ngame\ta-b\tA\ntitle\ta:b\tk1 k2\t7\nroom\t5\t100\tR\t\\cat\\x\nremoved\tc\tc\nend\n"),
                Target.of(
                                "game-file",
                                ContractsFuzz::gameFile,
                                Stream.concat(
                                                ShippedGames.files().values().stream()
                                                        .map(ContractsFuzz::withoutComments),
                                                Stream.of(
                                                        "{id: a, name: &n \"\\u00e9\", motd: *n, limits: {inbox: 1_0}, rooms: [{id: r, name: !!str 1}]}"
                                                                .getBytes(UTF_8),
                                                        "id: a\r\nname: b\u00a0c"
                                                                .getBytes(java.nio.charset.StandardCharsets.UTF_16)))
                                        .toArray(byte[][]::new))
                        .allocating(16 * 1024));
    }

    private static boolean address(Sample sample) {
        return decodesAndEncodes(sample.utf8(), IpAddresses::parseIp, IpAddresses::format)
                        .isPresent()
                || decodesAndEncodes(sample.utf8(), IpAddresses::parse, IpAddresses::format)
                        .isPresent();
    }

    private static boolean login(Sample sample) {
        String text = sample.utf8();
        int id = 1 + Math.floorMod(text.hashCode(), Integer.MAX_VALUE) / (1 + text.length() * text.length());
        String login = LoginNames.of(new PlayerRef(id, text));
        assertThat(login).matches("[A-Za-z0-9][A-Za-z0-9_]*-" + id).hasSizeLessThanOrEqualTo(LoginNames.MAX_LENGTH);
        assertThat(LoginNames.profileOf(login)).contains(id);
        assertThat(new String(
                        MvdsvReply.of(Refusal.invalid(text), MvdsvReply.BASE_PATH)
                                .bytes(),
                        UTF_8))
                .matches("Result:Failure\nMessage:[ -~&&[^$%]]{0,400}\n");
        return LoginNames.profileOf(text).isPresent();
    }

    private static boolean range(Sample sample) throws Exception {
        String text = sample.utf8();
        Optional<AddressRange> range = decodesAndEncodes(text.strip(), AddressRange::parse, AddressRange::text);
        Optional<AddressRanges> ranges =
                unlessRefused(IllegalArgumentException.class, () -> AddressRanges.parse("setting", List.of(text)));
        assertThat(ranges.isPresent()).isEqualTo(range.isPresent());
        ranges.ifPresent(read -> assertThat(read.contains(
                        IpAddresses.parseIp(text.strip().split("/", -1)[0]).orElseThrow()))
                .isTrue());
        return range.isPresent();
    }

    private static boolean field(Sample sample) throws Exception {
        String text = sample.utf8();
        unlessRefused(Refusal.class, () -> InputChecks.optionalTime("until", text))
                .ifPresent(time -> assertThat(time)
                        .isBetween(Instant.parse("0999-12-01T00:00:00Z"), Instant.parse("9000-02-01T00:00:00Z")));
        Optional<String> line = unlessRefused(Refusal.class, () -> InputChecks.line("name", text, 64));
        line.ifPresent(read ->
                assertThat(read.codePoints().toArray()).hasSizeBetween(1, 64).doesNotContain('\0', '\n', '\r', 0x1b));
        return line.isPresent();
    }

    private static boolean gameFile(Sample sample) throws Exception {
        Optional<Game> game =
                unlessRefused(GameFileException.class, () -> GameFileReader.parse("game.yaml", sample.bytes()));
        game.ifPresent(read -> {
            GameCatalogue catalogue = new GameCatalogue();
            catalogue.put(read);
            assertThat(GameFileReader.isId(read.id())).isTrue();
            assertThat(catalogue.byId(read.id())).contains(read);
        });
        return game.isPresent();
    }

    private static boolean importsFile(Sample sample) throws Exception {
        Optional<ImportedGames> imports =
                unlessRefused(GameFileException.class, () -> ImportsFile.parse("imports", sample.bytes()));
        imports.ifPresent(read ->
                assertThat(ImportsFile.parse("again", ImportsFile.format(read))).isEqualTo(read));
        return imports.isPresent();
    }

    /** A mutation within a comment would be wasted. */
    private static byte[] withoutComments(byte[] file) {
        return new String(file, UTF_8).replaceAll("(?m)^ *#.*\n", "").getBytes(UTF_8);
    }
}
