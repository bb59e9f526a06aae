package dev.rejoin.profile.account;

import dev.rejoin.contracts.game.Game;
import java.net.InetAddress;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The step that every login takes once its password is proven, with or without a session. */
@Component
public class LoginAdmission {
    private final PasswordVerifier verifier;
    private final KnownAddresses knownAddresses;
    private final ApplicationEventPublisher publisher;

    LoginAdmission(PasswordVerifier verifier, KnownAddresses knownAddresses, ApplicationEventPublisher publisher) {
        this.verifier = verifier;
        this.knownAddresses = knownAddresses;
        this.publisher = publisher;
    }

    /** Inside a write: locks the account, remembers where the login came from, and lets listeners refuse it. */
    public void admit(Game game, PasswordProof proof, InetAddress from) {
        long accountId = verifier.lock(proof).id();
        knownAddresses.add(accountId, from);
        publisher.publishEvent(new LoggingIn(game, accountId, from));
    }
}
