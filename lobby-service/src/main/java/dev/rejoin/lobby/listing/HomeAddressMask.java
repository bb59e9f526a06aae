package dev.rejoin.lobby.listing;

import dev.rejoin.lobby.server.ListedServer;
import dev.rejoin.lobby.server.ServerSettings;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes addresses out of the texts of a host at home. Its game reports them under any key, and its player is not asked. */
final class HomeAddressMask {
    private static final String HIDDEN = "hidden";
    private static final Pattern ANY_IP = Pattern.compile("(?<![0-9])[0-9]{1,3}(\\.[0-9]{1,3}){3}(?![0-9])");
    /** Its value may look like an address. */
    private static final Pattern VERSION_KEY = Pattern.compile("(?i).*((?<!ser)ver|version|build|patch).*");

    private final Pattern ownIp;

    /** @param addresses all that the host is known by */
    HomeAddressMask(List<InetAddress> addresses) {
        this.ownIp = Pattern.compile(addresses.stream()
                .flatMap(HomeAddressMask::spellings)
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?i)(?<![0-9])(", ")(?![0-9])")));
    }

    ListedServer applyTo(ListedServer server) {
        ServerSettings given = server.settings();
        Map<String, String> rules = new TreeMap<>();
        given.rules()
                .forEach((key, value) -> rules.put(
                        withoutAny(key), VERSION_KEY.matcher(key).matches() ? withoutOwn(value) : withoutAny(value)));
        return server.with(
                        given.withTexts(withoutOwn(given.name()), optional(given.map()), optional(given.mode()), rules))
                .with(server.roster().withNames(row -> withoutOwn(row.name())));
    }

    /** GameSpy's code also writes an address as one number, in either byte order. */
    private static Stream<String> spellings(InetAddress address) {
        int number = ByteBuffer.wrap(address.getAddress()).getInt();
        return Stream.concat(
                Stream.of(address.getHostAddress()),
                IntStream.of(number, Integer.reverseBytes(number))
                        .boxed()
                        .flatMap(each -> Stream.of(
                                Integer.toString(each), Integer.toUnsignedString(each), "%08x".formatted(each))));
    }

    private @Nullable String optional(@Nullable String text) {
        return text == null ? null : withoutOwn(text);
    }

    private String withoutOwn(String text) {
        return ownIp.matcher(text).replaceAll(HIDDEN);
    }

    private String withoutAny(String text) {
        return ANY_IP.matcher(withoutOwn(text)).replaceAll(HIDDEN);
    }
}
