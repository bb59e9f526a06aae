package dev.rejoin.client;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** How the API's JSON is read: leniently, so that this client keeps working against later releases. */
final class ClientJson {

    static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            .addModule(new SimpleModule().addDeserializer(InetSocketAddress.class, new AddressReader()))
            .build();

    private ClientJson() {}

    static String name(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    /** Gives {@code ip:port}, with brackets round IPv6 and without its scope, which means nothing to another host. */
    static String address(InetSocketAddress address) {
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("Expected an IP address, but got " + address);
        }
        String ip = address.getAddress().getHostAddress().replaceFirst("%.*", "");
        return (address.getAddress() instanceof Inet6Address ? "[" + ip + "]" : ip) + ":" + address.getPort();
    }

    private static final class AddressReader extends ValueDeserializer<InetSocketAddress> {
        private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";

        /** Numbers only. A name would be looked up, which holds up the thread that reads events. */
        private static final Pattern ADDRESS =
                Pattern.compile("((?:" + OCTET + "\\.){3}" + OCTET + "|\\[[0-9a-fA-F]*:[0-9a-fA-F:.]*]):([0-9]{1,5})");

        @Override
        public InetSocketAddress deserialize(JsonParser parser, DeserializationContext context) {
            String text = parser.getValueAsString("");
            Matcher parts = ADDRESS.matcher(text);
            if (parts.matches() && Integer.parseInt(parts.group(2)) <= 0xffff) {
                InetSocketAddress address = new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
                if (!address.isUnresolved()) {
                    return address;
                }
            }
            throw context.weirdStringException(text, InetSocketAddress.class, "expected ip:port");
        }
    }
}
