package dev.rejoin.lobby.adapter.gamespy.chat;

import dev.rejoin.contracts.api.InputChecks;
import dev.rejoin.contracts.error.Refusal;
import dev.rejoin.contracts.game.GameCatalogue;
import dev.rejoin.contracts.internal.WellKnownPort;
import dev.rejoin.contracts.state.RefusedRequests;
import dev.rejoin.lobby.adapter.gamespy.GameTitle;
import dev.rejoin.wire.gamespy.chat.PeerNames;
import java.util.List;
import org.springframework.stereotype.Component;

/** Finds the game that a connection is for. */
@Component
class ChatGames {
    private final GameCatalogue catalogue;
    private final RefusedRequests refused;

    ChatGames(GameCatalogue catalogue, RefusedRequests refused) {
        this.catalogue = catalogue;
        this.refused = refused;
    }

    GameTitle byGamename(String gamename) {
        return GameTitle.named(catalogue, gamename).orElseThrow(() -> {
            refused.unknownGame(WellKnownPort.GAMESPY_CHAT, gamename);
            return Refusal.notFound("No game has the gamename " + InputChecks.quote(gamename) + ".");
        });
    }

    void requireAnyWithoutCrypt() {
        if (catalogue.chattingWithoutCrypt().isEmpty()) {
            throw noCrypt("");
        }
    }

    /** For a client that sent no {@code CRYPT}: the one such game that has the first channel that it joins. */
    GameTitle byChannel(String channel) {
        String gamename = PeerNames.gamenameOf(channel);
        int group = PeerNames.groupOf(channel);
        List<GameTitle> fitting = catalogue.chattingWithoutCrypt().stream()
                .flatMap(game -> (game.roomOfGroup(group).isPresent()
                                ? game.gamespy().titles().stream().limit(1)
                                : game.gamespy().title(gamename).stream())
                        .map(title -> new GameTitle(game, title)))
                .toList();
        if (fitting.size() != 1) {
            throw noCrypt(group == 0 ? gamename : "groupId " + group);
        }
        return fitting.get(0);
    }

    void wrongKey(GameTitle gameTitle) {
        refused.add(WellKnownPort.GAMESPY_CHAT, gameTitle.title().gamename(), "wrong-key", "");
    }

    private Refusal noCrypt(String detail) {
        refused.add(WellKnownPort.GAMESPY_CHAT, null, "no-crypt", detail);
        return Refusal.invalid("This is a GameSpy chat server. Send CRYPT first, to name the game.");
    }
}
