package dev.rejoin.profile.session;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.session.ClientKind;
import dev.rejoin.contracts.session.LiveSession;
import dev.rejoin.platform.db.AssignedIdEntity;
import dev.rejoin.profile.account.LoginProtocol;
import dev.rejoin.profile.account.PasswordProof;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.net.InetAddress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A login. Its id is the hash of its token, and the token itself is never stored. */
@Entity
@Table(name = "session")
class StoredSession extends AssignedIdEntity<String> {
    @Id
    private String id;

    private int profileId;
    private long accountId;

    @Enumerated(EnumType.STRING)
    private ClientKind client;

    /** While it is active, the backplane knows better. Once it is closed, this says when. */
    @SuppressWarnings("UnusedVariable") // Queries read it.
    private Instant lastSeen;

    private @Nullable String closedFor;

    /** Where it logged in from. */
    private @Nullable String address;

    private boolean retail;

    /** See {@link PasswordProof#passwordId}. */
    @SuppressWarnings("UnusedVariable") // Queries read it.
    private @Nullable String passwordId;

    StoredSession() {}

    StoredSession(LiveSession session, InetAddress from, PasswordProof proof, Instant now) {
        this.passwordId = proof.passwordId();
        this.retail = proof.protocol() == LoginProtocol.GAMESPY;
        this.address = IpAddresses.format(from);
        this.id = session.id();
        this.profileId = session.profileId();
        this.accountId = session.accountId();
        this.client = session.client();
        this.lastSeen = now;
    }

    @Override
    public String getId() {
        return id;
    }

    @Nullable
    String address() {
        return address;
    }

    LoginProtocol protocol() {
        return retail ? LoginProtocol.GAMESPY : LoginProtocol.HTTP;
    }

    LiveSession live() {
        return new LiveSession(id, profileId, accountId, client, closedFor);
    }
}
