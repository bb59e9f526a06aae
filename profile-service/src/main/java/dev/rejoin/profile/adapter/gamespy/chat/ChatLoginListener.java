package dev.rejoin.profile.adapter.gamespy.chat;

import dev.rejoin.contracts.api.IpAddresses;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.gamespy.ChatLogins.Question;
import dev.rejoin.contracts.gamespy.ChatLogins.Verdict;
import dev.rejoin.contracts.live.LiveTopic;
import dev.rejoin.contracts.live.LiveTopics;
import dev.rejoin.profile.account.PasswordHasher;
import java.net.InetAddress;
import org.springframework.stereotype.Component;

/** Takes chat's logins off the backplane. They wait their turn with all other passwords, so one address cannot hold up the rest. */
@Component
class ChatLoginListener {
    ChatLoginListener(LiveTopics topics, GameCatalogue catalogue, PasswordHasher hasher, ChatLoginVerifier verifier) {
        LiveTopic<Verdict> verdicts = Verdict.topic(topics);
        Question.topic(topics)
                .listen(question -> catalogue.byId(question.game()).ifPresent(game -> {
                    InetAddress from = IpAddresses.parseIp(question.from()).orElseThrow();
                    Object unused = hasher.submit(from, () -> verifier.verify(game, question, from))
                            .thenCompose(verdict -> verdicts.send(question.asker(), verdict));
                }));
    }
}
