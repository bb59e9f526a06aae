package dev.rejoin.client;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Reading profiles, and managing your own. */
public final class Profiles {

    private static final String OWN = "/v1/profiles/me";
    private static final int IDS_PER_CALL = 100;

    private final RetryingTransport transport;
    private final SessionManager sessions;

    Profiles(RetryingTransport transport, SessionManager sessions) {
        this.transport = transport;
        this.sessions = sessions;
    }

    public Profile get(int id) {
        return transport.send(ApiCall.get("/v1/profiles/{}", id)).as(Profile.class);
    }

    /** Those of the profiles that exist. Any number may be asked for. */
    public List<Profile> getAll(Collection<Integer> ids) {
        List<String> wanted = ids.stream().distinct().map(String::valueOf).toList();
        List<Profile> found = new ArrayList<>();
        for (int from = 0; from < wanted.size(); from += IDS_PER_CALL) {
            List<String> batch = wanted.subList(from, Math.min(wanted.size(), from + IDS_PER_CALL));
            found.addAll(find("ids", String.join(",", batch)).all());
        }
        return List.copyOf(found);
    }

    public Listing<Profile> search(String namePrefix) {
        return find("name", namePrefix);
    }

    public Profile me() {
        return sessions.send(ApiCall.get(OWN)).as(Profile.class);
    }

    public Profile update(ProfileChange change) {
        return sessions.send(ApiCall.patch(OWN).body(change.requestBody.toMap()))
                .as(Profile.class);
    }

    /** Gives the account an email to log in by, in place of any that it has. */
    public void setEmail(String password, String email) {
        sessions.send(ApiCall.put(OWN + "/email").body(Map.of("password", password, "email", email)));
    }

    /** Also closes the player's other sessions. */
    public void changePassword(String current, String replacement) {
        ApiCall call = ApiCall.put(OWN + "/password");
        ActiveSession session = sessions.require(call);
        try {
            session.send(call.body(Map.of("current", current, "new", replacement)));
        } catch (RejoinException e) {
            if (!e.wasRetried() || !e.is("bad-credentials")) {
                throw e;
            }
            // If an earlier try worked, the new password is the current one. If not, this is refused too.
            session.send(call.body(Map.of("current", replacement, "new", replacement)));
        }
    }

    /** Sets a password that only unmodified GameSpy games take, in place of the player's own. Closes their logins. */
    public void setRetailPassword(String password, String retailPassword) {
        sessions.send(ApiCall.put(OWN + "/retail-password")
                .body(Map.of("password", password, "retailPassword", retailPassword)));
    }

    /** GameSpy games take the player's own password again. */
    public void removeRetailPassword(String password) {
        sessions.send(ApiCall.delete(OWN + "/retail-password").body(Map.of("password", password)));
    }

    /** Erases the player from the game for good, and so ends the session. */
    public void erase(String password) {
        ApiCall call = ApiCall.delete(OWN).body(Map.of("password", password));
        ActiveSession session = sessions.require(call);
        try {
            session.send(call);
        } catch (RejoinException e) {
            // An earlier try that worked took the session with it, but sessions also end for other reasons.
            Profile own = session.session().profile();
            if (!e.wasRetried()
                    || !e.is("no-session")
                    || RejoinException.unlessNotFound(() -> get(own.id())).isPresent()) {
                throw e;
            }
        }
        session.end(Event.SessionClosed.Reason.LOGOUT);
    }

    private Listing<Profile> find(String parameter, String value) {
        return new Listing<>(transport::send, ApiCall.get("/v1/profiles").query(parameter, value), Profile.class);
    }
}
