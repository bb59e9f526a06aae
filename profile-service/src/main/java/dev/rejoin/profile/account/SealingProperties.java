package dev.rejoin.profile.account;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The keys of {@link SealingKeys}, which checks them.
 *
 * @param sealingKeys Keys of at least 32 ASCII characters, with commas, newest first. GameSpy logins need one.
 */
@ConfigurationProperties("rejoin")
public record SealingProperties(@DefaultValue("") String sealingKeys) {
    /** Leaves out the keys. */
    @Override
    public String toString() {
        return "SealingProperties[]";
    }
}
