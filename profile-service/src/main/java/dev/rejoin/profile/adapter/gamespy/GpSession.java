package dev.rejoin.profile.adapter.gamespy;

import dev.rejoin.contracts.api.Subscription;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.platform.backplane.Mailboxes;
import dev.rejoin.wire.gamespy.gp.BuddyStatus;
import dev.rejoin.wire.gamespy.gp.GpError;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A connection that is logged in. But for {@link #connection} and {@link #caller}, only its handler's calls touch it. */
final class GpSession {
    final GpConnection connection;
    final BuddyList buddies;
    /** Null if the client is too old to say. */
    final @Nullable String gamename;
    /** Whether a reading of the mailbox is queued already. */
    final AtomicBoolean woken = new AtomicBoolean();

    Mailboxes.@Nullable Cursor cursor;
    /** The friend list must be read afresh. */
    boolean stale = true;
    /** Kept to set it again after a loss of live state. */
    @Nullable
    BuddyStatus status;

    /** As the game gave it at its login. */
    int productId;

    String password = "";
    Subscription heldLogin = () -> {};
    Subscription mailboxWatch = () -> {};

    private final Caller login;
    private final GameCatalogue catalogue;

    GpSession(
            GpConnection connection,
            Caller login,
            @Nullable String gamename,
            BuddyList buddies,
            GameCatalogue catalogue) {
        this.connection = connection;
        this.login = login;
        this.gamename = gamename;
        this.buddies = buddies;
        this.catalogue = catalogue;
    }

    /** With the game as its file is now. */
    Caller caller() {
        return new Caller(
                catalogue.byId(login.game().id()).orElse(login.game()),
                login.session(),
                login.profileId(),
                login.accountId(),
                login.client(),
                login.address());
    }

    /** Tells the client why its session is closed, and hangs up. */
    void end(String reason) {
        connection.send(
                reason.equals("replaced")
                        ? GpError.LOGGED_IN_ELSEWHERE.fatal("This profile has logged in elsewhere.")
                        : GpError.GENERAL.fatal("The session is closed (" + reason + ")."));
        connection.tcp().close();
    }
}
