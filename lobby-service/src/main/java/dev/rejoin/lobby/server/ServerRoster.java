package dev.rejoin.lobby.server;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who plays on a server, and who watches.
 *
 * @param admitted those whose id the roster may name, oldest first
 * @param reported the host's own numbers, which hold where its rows are missing or cut short
 */
public record ServerRoster(
        List<Row> rows, List<Admission> admitted, @Nullable Headcount reported) {
    public ServerRoster(List<Row> rows, List<Admission> admitted) {
        this(rows, admitted, null);
    }

    public record Row(
            @Nullable Integer id, String name, @Nullable Long score, boolean spectator) {}

    /** The host, or a player whose join was accepted, and the session in whose presence the server shows. */
    public record Admission(int profileId, String session, boolean observer) {}

    public record Headcount(int players, int spectators) {}

    public Headcount headcount() {
        if (reported != null) {
            return reported;
        }
        int spectators = 0;
        for (Row row : rows) {
            spectators += row.spectator() ? 1 : 0;
        }
        return new Headcount(rows.size() - spectators, spectators);
    }

    /** Whether the profile holds one of the players' seats. */
    public boolean seats(int profileId) {
        return rows.stream().anyMatch(row -> !row.spectator() && Objects.equals(row.id(), profileId));
    }

    boolean admitsAsObserver(@Nullable Integer profileId) {
        return admitted.stream().anyMatch(each -> each.observer() && Objects.equals(each.profileId(), profileId));
    }

    private boolean names(int profileId) {
        return rows.stream().anyMatch(row -> Objects.equals(row.id(), profileId));
    }

    public ServerRoster withNames(Function<Row, String> nameOf) {
        return new ServerRoster(
                rows.stream()
                        .map(row -> new Row(row.id(), nameOf.apply(row), row.score(), row.spectator()))
                        .toList(),
                admitted,
                reported);
    }

    /** Drops the ids that the host has no right to name, and a second use of one. The rows themselves stay. */
    ServerRoster withRows(List<Row> claimed) {
        Set<Integer> unused =
                admitted.stream().map(Admission::profileId).collect(Collectors.toCollection(HashSet::new));
        return new ServerRoster(
                claimed.stream()
                        .map(row ->
                                unused.remove(row.id()) ? row : new Row(null, row.name(), row.score(), row.spectator()))
                        .toList(),
                admitted);
    }

    /** Past {@code maxAbsent}, forgets the earliest admission of someone who is neither playing nor the host. */
    ServerRoster admit(Admission admission, int hostId, int maxAbsent) {
        List<Admission> next = new ArrayList<>(admitted);
        next.removeIf(earlier -> earlier.profileId() == admission.profileId());
        next.add(admission);
        List<Admission> absent = next.stream()
                .filter(each -> each.profileId() != hostId && !names(each.profileId()))
                .toList();
        absent.stream().limit(Math.max(0, absent.size() - maxAbsent)).forEach(next::remove);
        return new ServerRoster(rows, List.copyOf(next));
    }

    /** The admitted who are playing. */
    Set<Admission> present() {
        return admitted.stream()
                .filter(admission -> names(admission.profileId()))
                .collect(Collectors.toSet());
    }
}
