package dev.rejoin.profile.account;

import dev.rejoin.contracts.api.PlayerRef;
import dev.rejoin.contracts.api.ProfileSummary;
import dev.rejoin.contracts.error.Refusal;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.Map;

/** A player, as others know them. */
@Entity
public class Profile {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private int id;

    private long accountId;
    private String name;
    private String nameKey;

    @Convert(converter = PairsJsonConverter.class)
    private Map<String, String> data;

    @Convert(converter = PairsJsonConverter.class)
    private Map<String, String> protectedData;

    private long revision;
    private Instant createdAt;

    Profile() {}

    Profile(long accountId, String name, Map<String, String> data, Instant createdAt) {
        this.accountId = accountId;
        this.name = name;
        this.nameKey = keyOf(name);
        this.data = data;
        this.protectedData = Map.of();
        this.revision = 1;
        this.createdAt = createdAt;
    }

    /** Letter by letter, so that the key of a prefix is a prefix of the key, in Greek too. */
    static String keyOf(String name) {
        return name.codePoints()
                .map(letter -> Character.toLowerCase(Character.toUpperCase(letter)))
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    public static Refusal unknown(int id) {
        return Refusal.notFound("There is no profile " + id + ".");
    }

    public int id() {
        return id;
    }

    public long accountId() {
        return accountId;
    }

    public PlayerRef ref() {
        return new PlayerRef(id, name);
    }

    public ProfileSummary summary() {
        return new ProfileSummary(id, name, data, protectedData, createdAt);
    }

    String nameKey() {
        return nameKey;
    }

    long revision() {
        return revision;
    }

    void protect(Map<String, String> pairs) {
        protectedData = pairs;
        revision++;
    }

    void change(String newName, Map<String, String> newData) {
        name = newName;
        nameKey = keyOf(newName);
        data = newData;
        revision++;
    }
}
