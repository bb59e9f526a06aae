import { h } from "preact";
import { number } from "../core/format.js";
import { useLoad } from "../core/load.js";
import { all, card, Heading, loaded, note } from "../parts/layout.js";

/** @import { Loaded } from "../core/load.js" */
/** @import { GameSummary, Page } from "../core/types.js" */

/** What a hostname shows that is no game's. */
export function Games() {
  /** @type {Loaded<Page<GameSummary>>} */
  const games = useLoad("/v1/games?limit=1000", 10);
  return all(
    h(Heading, { text: "Games", of: "Rejoin" }),
    loaded(games, ({ items }) =>
      items.length === 0
        ? note("No games are served here yet.")
        : h(
            "div",
            { class: "cards" },
            items.map((game) =>
              card(
                game.name,
                h("p", { class: "faint" }, `${number(game.playersOnline)} online`),
                h("a", { class: "primary", href: `${game.url}/`, "aria-label": `Open ${game.name}` }, "Open"),
              ),
            ),
          ),
    ),
  );
}
