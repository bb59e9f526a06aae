import { h } from "preact";
import { day, nameOf, time } from "../core/format.js";
import { useLoad } from "../core/load.js";
import { me } from "../core/session.js";
import { all, card, loaded, playerLink } from "../parts/layout.js";
import { AccountList, standing } from "./accounts.js";
import { AuditList } from "./audit.js";
import { PublicItems } from "./items.js";
import { MatchList } from "./matches.js";
import { kick, lift, playerTarget, rename, sanction, voidFrags, voidMatches } from "./measures.js";
import { addressLink, facts, historyLink, MODERATION, quote, term } from "./parts.js";
import { ReportList } from "./reports.js";

/** @import { ComponentChildren as Children } from "preact" */
/** @import { Loaded } from "../core/load.js" */
/** @import { Page } from "../core/types.js" */
/** @import { History, SectionProps } from "./types.js" */

/** @param {SectionProps} props */
export function PlayerHistory({ game, subject }) {
  /** @type {Loaded<History>} */
  const history = useLoad(`${MODERATION}/profiles/${subject}`);
  // The game's description does not say whether it counts frags.
  /** @type {Loaded<Page<unknown>>} */
  const frags = useLoad(`${MODERATION}/frags?killer=${subject}&limit=1`);
  return loaded(history, (player) =>
    all(
      card(null, summary(player), h("div", { class: "buttons" }, buttons(player, Boolean(frags.value?.items.length)))),
      h(
        "div",
        { class: "columns" },
        card("Open reports", h(ReportList, { game, filter: { state: "open", profile: subject }, whole: "#/console/" })),
        card(
          "Closed reports",
          h(ReportList, { game, filter: { state: "closed", profile: subject }, whole: "#/console/" }),
        ),
        card(
          "What moderators did",
          // A sanction is logged under the profile that it was aimed at, and holds for the account.
          h(AuditList, {
            filter: { profile: player.account.profiles.map(({ id }) => id).join() },
            whole: "#/console/audit",
          }),
        ),
        card(
          "Accounts from the same addresses",
          h("p", { class: "faint" }, "A household or a mobile network has one address for many people."),
          h(AccountList, { filter: { sharingWith: subject }, whole: "#/console/accounts" }),
        ),
        card("Matches", h(MatchList, { filter: { profile: subject }, whole: "#/console/matches" })),
        h(PublicItems, { profile: player.id }),
      ),
    ),
  );
}

/** @param {History} player */
function summary(player) {
  const { account, formerNames, nameLockedUntil, ban, mute } = player;
  /** @param {string} title @param {Children[]} items */
  const line = (title, ...items) => items.some(Boolean) && all(h("dt", null, title), h("dd", null, facts(...items)));
  return all(
    h("h2", { class: "name" }, playerLink(player), standing(account)),
    h(
      "dl",
      { class: "record" },
      ban && line("Banned", quote(ban.reason), term(ban.until)),
      mute && line("Muted", quote(mute.reason), term(mute.until)),
      line("Since", time(account.createdAt)),
      line("Addresses", ...account.addresses.map(addressLink)),
      line("Also plays as", ...account.profiles.filter(({ id }) => id !== player.id).map(historyLink)),
      line(
        "Former names",
        ...formerNames.map(({ name, until }) => all(h("bdi", null, nameOf({ id: null, name })), ` to ${day(until)}`)),
      ),
      line("Name locked", nameLockedUntil && term(nameLockedUntil)),
    ),
  );
}

/** @param {History} player @param {boolean} hasFrags */
function buttons(player, hasFrags) {
  if (player.account.profiles.some(({ id }) => id === me.value?.id)) return "This is your own account.";
  if (player.account.role === "admin" && me.value?.role !== "admin") return "A moderator cannot act on an admin.";
  const target = playerTarget(player);
  return [
    player.mute ? lift("mute", target) : sanction("mute", target),
    kick(target),
    player.ban ? lift("ban", target) : sanction("ban", target),
    rename(target),
    voidMatches(target),
    hasFrags && voidFrags(target),
  ];
}
