package dev.rejoin.profile.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.Game;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.ChatLogins;
import dev.rejoin.contracts.gamespy.ChatLogins.Question;
import dev.rejoin.contracts.gamespy.ChatLogins.Verdict;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.platform.db.GameDatabase;
import dev.rejoin.profile.account.LoginAdmission;
import dev.rejoin.profile.account.PasswordHasher;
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
    private final LiveTopic<Verdict> verdicts;

    ChatLoginVerifier(
            GameDatabase database,
            RetailAuthenticator accounts,
            LoginAdmission admission,
            ChatPlayers players,
            LiveTopics topics,
            GameCatalogue catalogue,
            PasswordHasher hasher) {
        this.database = database;
        this.accounts = accounts;
        this.admission = admission;
        this.players = players;
        this.verdicts = Verdict.topic(topics);
        Question.topic(topics)
                .listen(question -> catalogue.byId(question.game()).ifPresent(game -> {
                    InetAddress from = IpAddresses.parseIp(question.from()).orElseThrow();
                    // It waits its turn with all other passwords, so one address cannot hold up the rest.
                    Object unused = hasher.submit(from, () -> answer(game, question, from));
                }));
    }

    /** A refusal is also thrown, or the hasher would take it for a right password and forgive the address its wrong ones. */
    private ChatLogins.Player answer(Game game, Question question, InetAddress from) {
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
            ChatLogins.Player player = database.write(game, () -> {
                admission.admit(game, proof, from);
                return players.of(proof.profile());
            });
            Object unused = verdicts.send(question.asker(), new Verdict(question.id(), player, null));
            return player;
        } catch (Refusal refusal) {
            boolean refused = switch (refusal.code()) {
                case BAD_CREDENTIALS -> compared.get();
                case RATE_LIMITED, BANNED -> true;
                default -> false;
            };
            Object unused = verdicts.send(
                    question.asker(), new Verdict(question.id(), null, refused ? refusal.detail() : null));
            throw refused ? refusal : Refusal.notFound("There is no password to compare.");
        }
    }
}
