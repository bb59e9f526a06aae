package dev.rejoin.contracts.sanction;

import dev.rejoin.contracts.api.Ids;
import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.api.Json;
import dev.rejoin.contracts.live.LiveTable;
import dev.rejoin.contracts.live.LiveTables;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * All of a game's sanctions, as one record. So an empty backplane cannot be mistaken for an amnesty.
 *
 * @param stamp differs whenever the lists do
 */
public record SanctionList(String stamp, List<Sanction> bans, List<Sanction> mutes, List<RecentAddress> addresses) {
    /** The key of the whole list. */
    public static final String WHOLE = "whole";
    /** The key of a record that has the stamp alone, and so is cheap to read. It is written second. */
    public static final String STAMP = "stamp";

    /**
     * Where a sanctioned account has logged in from.
     *
     * @param address as {@link IpAddresses#subscriber} writes it
     */
    public record RecentAddress(long account, String address, Instant lastLogin) {}

    /** A record from an older replica has no addresses. */
    public SanctionList {
        addresses = Objects.requireNonNullElse(addresses, List.of());
    }

    public static SanctionList of(List<Sanction> bans, List<Sanction> mutes) {
        return of(bans, mutes, List.of());
    }

    public static SanctionList of(List<Sanction> bans, List<Sanction> mutes, List<RecentAddress> addresses) {
        return new SanctionList(Ids.hashOf(Json.bytes(List.of(bans, mutes, addresses))), bans, mutes, addresses);
    }

    public static LiveTable<SanctionList> table(LiveTables tables) {
        return tables.lasting("sanctions", SanctionList.class);
    }

    public SanctionList stampOnly() {
        return new SanctionList(stamp, List.of(), List.of(), List.of());
    }
}
