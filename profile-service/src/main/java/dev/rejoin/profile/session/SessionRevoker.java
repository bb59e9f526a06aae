package dev.rejoin.profile.session;

import dev.rejoin.contracts.api.AddressRange;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.session.Caller;
import dev.rejoin.profile.account.AccountErased;
import dev.rejoin.profile.account.LoginProtocol;
import dev.rejoin.profile.account.PasswordChanged;
import dev.rejoin.profile.account.PasswordReset;
import dev.rejoin.profile.account.RetailPasswordChanged;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Closes sessions for a kick, a ban, a new password or an erasure. Call it inside a write. */
@Component
public class SessionRevoker {
    private final SessionRepository repository;
    private final SessionService sessions;

    SessionRevoker(SessionRepository repository, SessionService sessions) {
        this.repository = repository;
        this.sessions = sessions;
    }

    /** It needs the account's lock. */
    public void closeBanned(Game game, long accountId) {
        closeAccount(game, accountId, CloseReason.BANNED);
    }

    public void closeBanned(Game game, AddressRange range) {
        close(game, repository.findOpenIn(range.text()).stream(), CloseReason.BANNED);
    }

    @EventListener
    void on(PasswordReset reset) {
        closeAccount(reset.game(), reset.accountId(), CloseReason.KICKED);
    }

    @EventListener
    void on(RetailPasswordChanged change) {
        close(
                change.game(),
                openOf(change.accountId()).filter(session -> session.protocol() == LoginProtocol.GAMESPY),
                CloseReason.LOGOUT);
    }

    @EventListener
    void on(PasswordChanged change) {
        Caller by = change.by();
        close(
                by.game(),
                openOf(by.accountId()).filter(other -> !other.getId().equals(by.session())),
                CloseReason.LOGOUT);
    }

    @EventListener
    void on(AccountErased erasure) {
        closeAccount(erasure.game(), erasure.accountId(), CloseReason.LOGOUT);
    }

    int closeAccount(Game game, long accountId, CloseReason reason) {
        return close(game, openOf(accountId), reason);
    }

    /** Gives how many there were. */
    int close(Game game, Stream<StoredSession> open, CloseReason reason) {
        List<String> ids = open.map(StoredSession::getId).sorted().toList();
        ids.forEach(id -> sessions.closeInWrite(game, id, reason));
        return ids.size();
    }

    private Stream<StoredSession> openOf(long accountId) {
        return repository.findByAccountIdAndClosedForIsNullOrderByLastSeen(accountId).stream();
    }
}
