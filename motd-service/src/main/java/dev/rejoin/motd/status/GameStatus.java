package dev.rejoin.motd.status;

import static java.util.Objects.requireNonNullElse;

import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.state.Availability;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The one row of what an admin has set for a game. */
@Entity
@Table(name = "notice")
class GameStatus {
    static final int ONLY_ID = 1;

    @Id
    private int id = ONLY_ID;

    private @Nullable String motd;
    private @Nullable Instant motdUpdatedAt;

    @Enumerated(EnumType.STRING)
    private Availability.State status = Availability.State.AVAILABLE;

    private @Nullable String statusMessage;
    private @Nullable Instant statusUntil;

    /** The game file's message stands until an admin sets one. */
    Motd motd(Game game) {
        return new Motd(requireNonNullElse(motd, game.motd()), motdUpdatedAt);
    }

    Availability availability() {
        return new Availability(status, statusMessage, statusUntil);
    }

    void setMotd(@Nullable String text, @Nullable Instant now) {
        motd = text;
        motdUpdatedAt = now;
    }

    void setAvailability(Availability availability) {
        status = availability.status();
        statusMessage = availability.message();
        statusUntil = availability.until();
    }
}
