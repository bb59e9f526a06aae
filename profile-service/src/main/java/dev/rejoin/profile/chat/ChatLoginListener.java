package dev.rejoin.profile.chat;

import dev.rejoin.platform.api.Addresses;
import dev.rejoin.platform.game.GameCatalogue;
import dev.rejoin.platform.live.ChatLogins.Question;
import dev.rejoin.platform.live.ChatLogins.Verdict;
import dev.rejoin.platform.live.LiveTopic;
import dev.rejoin.platform.live.LiveTopics;
import dev.rejoin.profile.account.PasswordWork;
import java.net.InetAddress;
import org.springframework.stereotype.Component;

/** Takes chat's logins off the backplane. They wait their turn with all other passwords, so one address cannot hold up the rest. */
@Component
class ChatLoginListener {
    ChatLoginListener(LiveTopics topics, GameCatalogue catalogue, PasswordWork work, ChatLoginVerifier verifier) {
        LiveTopic<Verdict> verdicts = Verdict.topic(topics);
        Question.topic(topics)
                .listen(question -> catalogue.byId(question.game()).ifPresent(game -> {
                    InetAddress from = Addresses.parseIp(question.from()).orElseThrow();
                    Object unused = work.submit(from, () -> verifier.judge(game, question, from))
                            .thenCompose(verdict -> verdicts.send(question.asker(), verdict));
                }));
    }
}
