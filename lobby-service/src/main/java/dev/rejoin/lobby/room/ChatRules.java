package dev.rejoin.lobby.room;

import dev.rejoin.contracts.limit.Limit;
import dev.rejoin.contracts.limit.Rate;
import dev.rejoin.contracts.sanction.Sanction;
import dev.rejoin.contracts.sanction.Sanctions;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.limit.Limits;
import dev.rejoin.platform.limit.RateLimiter;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The length, the mutes and the rate of chat, for the HTTP API and for old protocols alike. */
@Component
public class ChatRules {
    private final Sanctions sanctions;
    private final Limits limits;
    private final RateLimiter limiter;

    ChatRules(Sanctions sanctions, Limits limits, RateLimiter limiter) {
        this.sanctions = sanctions;
        this.limits = limits;
        this.limiter = limiter;
    }

    /** In characters. Each protocol refuses a longer line in its own words. */
    public int maxLength() {
        return limits.of(Limit.CHAT_LENGTH);
    }

    /** It reads memory alone. */
    public boolean isMuted(Speaker speaker) {
        return muteOf(speaker).isPresent();
    }

    /** Counts a session's line, or refuses it for a mute or for the rate. It asks the backplane for the newest mutes. */
    void admitLine(Caller caller) {
        sanctions.requireNotMuted(caller.game(), caller.accountId());
        caller.takePerAccount(limiter, Rate.CHAT_PER_ACCOUNT);
    }

    /** The same for a connection. It reads memory alone, as connections chat on while the backplane is down. */
    public void admitLine(Speaker speaker) {
        muteOf(speaker).ifPresent(mute -> {
            throw mute.asMute();
        });
        limiter.take(Rate.CHAT_PER_ACCOUNT, speaker.rateKey(), speaker.address());
    }

    /** Whoever has proved no account has the mutes of their address too. */
    private Optional<Sanction> muteOf(Speaker speaker) {
        return Optional.ofNullable(speaker.account())
                .flatMap(account -> sanctions.muteOf(speaker.game(), account))
                .or(() ->
                        speaker.proved() ? Optional.empty() : sanctions.muteOfGuest(speaker.game(), speaker.address()));
    }
}
