package dev.rejoin.platform.limit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.api.AddressRanges;
import dev.rejoin.contracts.api.WholeNumbers;
import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.platform.VerbatimSettings;
import dev.rejoin.platform.WrongSettingException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.env.Environment;

/** The limits in force: the defaults, and what {@code rejoin.limits.*} says otherwise. */
public final class Limits {
    private static final String PREFIX = "rejoin.limits.";
    private static final Pattern ALLOWANCE = Pattern.compile("(?i)([^/]+)/ *([1-9][0-9]{0,4})? *([smh]) *");
    private static final int LARGEST = 999_999_999;

    private final Map<Limit, Integer> sizes = new EnumMap<>(Limit.class);
    private final Map<Rate, Allowance> rates = new EnumMap<>(Rate.class);
    private final AddressRanges exempt;

    /** So many times in so long. */
    public record Allowance(int count, Duration period) {}

    /** Throws an {@link IllegalArgumentException} that names a setting that is wrong. */
    public Limits(Environment environment) {
        Binder binder = VerbatimSettings.binder(environment, "rejoin.limits");
        for (Limit limit : Limit.values()) {
            String setting = setting(limit);
            String value = binder.bind(setting, String.class).orElseGet(() -> Integer.toString(limit.byDefault()));
            sizes.put(limit, (int) WholeNumbers.parse(value, 1, LARGEST)
                    .orElseThrow(() -> new WrongSettingException(setting, "a positive whole number", value)));
        }
        for (Rate rate : Rate.values()) {
            String setting = setting(rate);
            String value = binder.bind(setting, String.class).orElseGet(rate::byDefault);
            Matcher parts = ALLOWANCE.matcher(value);
            OptionalLong count =
                    parts.matches() ? WholeNumbers.parse(parts.group(1), 1, LARGEST) : OptionalLong.empty();
            if (count.isEmpty()) {
                throw new WrongSettingException(setting, "a count and a period such as " + rate.byDefault(), value);
            }
            String period = requireNonNullElse(parts.group(2), "1") + parts.group(3);
            rates.put(rate, new Allowance((int) count.getAsLong(), DurationStyle.SIMPLE.parse(period)));
        }
        exempt = AddressRanges.parse(
                PREFIX + "exempt",
                binder.bind(PREFIX + "exempt", Bindable.listOf(String.class)).orElseGet(List::of));
    }

    public int of(Limit limit) {
        return requireNonNull(sizes.get(limit));
    }

    public Allowance of(Rate rate) {
        return requireNonNull(rates.get(rate));
    }

    public boolean isExempt(InetAddress address) {
        return exempt.contains(address);
    }

    /** The setting that changes a {@link Limit} or a {@link Rate}. */
    public static String setting(Enum<?> limit) {
        return PREFIX + name(limit);
    }

    static String name(Enum<?> limit) {
        return limit.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
