package dev.rejoin.profile.adapter.gamespy.chat;

import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.gamespy.ChatLogins.Question;
import dev.rejoin.contracts.gamespy.ChatLogins.Verdict;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.LoginAdmission;
import dev.rejoin.profile.account.PasswordProof;
import dev.rejoin.profile.account.RetailAuthenticator;
import java.net.InetAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;

/** Answers {@link ChatLogins}, by the same rules and throttle as a login over GameSpy's profile protocol. It opens no session. */
@Service
class ChatLoginVerifier {
    private final GameDatabase database;
    private final RetailAuthenticator accounts;
    private final LoginAdmission admission;
    private final ChatPlayers players;

    ChatLoginVerifier(
            GameDatabase database, RetailAuthenticator accounts, LoginAdmission admission, ChatPlayers players) {
        this.database = database;
        this.accounts = accounts;
        this.admission = admission;
        this.players = players;
    }

    Verdict verify(Game game, Question question, InetAddress from) {
        AtomicBoolean compared = new AtomicBoolean();
        Predicate<String> isAnswered = password -> {
            compared.set(true);
            return question.isAnsweredBy(password);
        };
        ChatLogins.Name name = question.name();
        try {
            PasswordProof proof = (name.email() == null
                            ? accounts.byUniqueNick(game, name.nick(), isAnswered, from)
                            : accounts.byNick(game, name.nick(), name.email(), isAnswered, from))
                    .proof();
            return database.write(game, () -> {
                admission.admit(game, proof, from);
                return new Verdict(question.id(), players.of(proof.profile()), null);
            });
        } catch (Refusal refusal) {
            boolean refused = switch (refusal.code()) {
                case BAD_CREDENTIALS -> compared.get();
                case RATE_LIMITED, BANNED -> true;
                default -> false;
            };
            return new Verdict(question.id(), null, refused ? refusal.detail() : null);
        }
    }
}
