package dev.rejoin.cli.admin;

import dev.rejoin.contracts.game.BuiltInGames;
import dev.rejoin.platform.net.RefusedRequests;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(name = "refused", description = "Shows the unknown gamenames and the refused requests of unmodified games.")
final class RefusedCommand extends AdminSubcommand {
    @Override
    public void run() {
        JsonNode refused = get("refused");
        List<String> lines = new ArrayList<>(new TableLayout()
                .add("COUNT", "/count")
                .add("LAST", "/lastAt")
                .add("PORT", "/port")
                .add("GAMENAME", "/gamename")
                .add("CAUSE", "/cause")
                .add("DETAIL", "/detail")
                .table(refused.path("items")));
        List<String> builtIn = refused.path("items")
                .valueStream()
                .filter(item -> TableLayout.text(item.path("cause")).equals(RefusedRequests.UNKNOWN_GAME))
                .flatMap(item -> BuiltInGames.byGamename(TableLayout.text(item.path("gamename"))).stream())
                .map(found -> found.game().id())
                .distinct()
                .toList();
        if (!builtIn.isEmpty()) {
            lines.add("To serve the built-in games among these: rejoin games add " + String.join(" ", builtIn));
        }
        show(refused, lines);
    }
}
