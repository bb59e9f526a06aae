// The buttons that do something to a player, an address, a server or a match. Each asks once, and takes a reason.
import { h } from "preact";
import { call, withQuery } from "../core/api.js";
import { nameOf, number, serverName } from "../core/format.js";
import { invalidate } from "../core/load.js";
import { asking } from "../parts/dialog.js";
import { field } from "../parts/forms.js";
import { MODERATION } from "./parts.js";

/** @import { Player } from "../core/types.js" */
/** @import { Target } from "./types.js" */
/** @typedef {"ban" | "mute"} Kind */

const HOUR_MS = 3_600_000;
/** In hours. @type {[string, string][]} */
const TERMS = [
  ["1", "An hour"],
  ["24", "A day"],
  ["168", "A week"],
  ["720", "30 days"],
  ["", "Until it is lifted"],
];
const SANCTIONS = {
  ban: {
    verb: "Ban",
    state: "banned",
    profile: "Their whole account is logged out, cannot log in, and is off the boards.",
    address: "Everyone at the address is logged out and shut out, and its servers are delisted.",
  },
  mute: {
    verb: "Mute",
    state: "muted",
    profile: "Their whole account can still play, but cannot chat, send messages or change a name.",
    address: "Guests at the address cannot chat, and its servers' names are hidden. Players who log in are spared.",
  },
};

/** @param {Player} player @returns {Target} */
export const playerTarget = (player) => ({ profile: player.id, name: `${nameOf(player)} (no. ${player.id})` });

/** @param {string} address @returns {Target} */
export const addressTarget = (address) => ({ address, name: address });

/** @param {string | undefined} hours */
export const inHours = (hours) => (hours ? new Date(Date.now() + Number(hours) * HOUR_MS).toISOString() : undefined);

/**
 * Calls a route of moderation, and has the view read everything again, as a change reaches many lists.
 * @param {string} method
 * @param {string} path under /v1/moderation
 * @param {Record<string, any>} [order] the body, or the query of a DELETE
 */
export function moderate(method, path, order = {}) {
  const route = `${MODERATION}/${path}`;
  const sent = method === "DELETE" ? call(method, withQuery(route, order)) : call(method, route, order);
  return sent.finally(() => invalidate("/v1/"));
}

/**
 * @param {string} label
 * @param {[string, string][]} options each a number of hours and its label
 * @param {string} usual
 */
export const hoursField = (label, options, usual) =>
  h(
    "label",
    null,
    label,
    h(
      "select",
      { name: "hours" },
      options.map(([value, text]) => h("option", { value, selected: value === usual }, text)),
    ),
  );

const reasonField = (label = "Reason, for the audit log") =>
  field(label, "reason", { required: true, autocomplete: "off" });

/**
 * A measure that takes nothing but a reason.
 * @param {string} label
 * @param {string} title
 * @param {string} about
 * @param {(reason: string | undefined) => Promise<string>} send
 */
const measure = (label, title, about, send) =>
  asking(label, { title, about, button: label, fields: [reasonField()], send: ({ reason }) => send(reason) });

/** One IPv6 subscriber holds a whole /64, and moves about in it. @param {string} address */
const subscriberOf = (address) => (address.includes(":") && !address.includes("/") ? `${address}/64` : address);

/**
 * @param {Kind} kind
 * @param {Target | null} whom null to ask for an address
 */
export function sanction(kind, whom) {
  const target = whom?.address ? addressTarget(subscriberOf(whom.address)) : whom;
  const { verb, state, ...effects } = SANCTIONS[kind];
  return asking(target ? verb : `${verb} an address`, {
    title: `${verb} ${target?.name ?? "an address"}?`,
    about: `${target?.profile ? effects.profile : effects.address} This replaces any earlier ${kind}, even a longer one.`,
    button: verb,
    fields: [
      !target && field("Address, or a range such as 192.0.2.0/24", "address", { required: true, autocomplete: "off" }),
      reasonField("Reason, which they are shown"),
      hoursField("How long", TERMS, "24"),
    ],
    send: async ({ address = target?.address, reason, hours }) => {
      const order = { profile: target?.profile, address: address?.trim(), reason, until: inHours(hours) };
      await moderate("POST", `${kind}s`, order);
      return `${target?.name ?? address} is ${state}.`;
    },
  });
}

/** @param {Kind} kind @param {Target} target */
export const lift = (kind, { name, ...whom }) =>
  measure(`Lift the ${kind}`, `Lift the ${kind} of ${name}?`, "It ends at once.", async (reason) => {
    await moderate("DELETE", `${kind}s`, { ...whom, reason });
    return `The ${kind} of ${name} is lifted.`;
  });

/** @param {Target} target */
export const kick = ({ name, profile }) =>
  measure(
    "Kick",
    `Kick ${name}?`,
    "They are logged out everywhere, and may log in again. They stay on any server where they are playing.",
    async (reason) => {
      const { sessions } = await moderate("DELETE", "sessions", { profile, reason });
      return sessions ? `${name} is logged out.` : `${name} was not logged in.`;
    },
  );

/** Spares the account's other sessions, which are other people's if all players share it. @param {Target} target @param {string} id */
export const kickSession = ({ name }, id) =>
  measure("Kick", `Kick ${name}?`, "This one session ends, and they may log in again.", async (reason) => {
    await moderate("DELETE", `sessions/${id}`, { reason });
    return `That session of ${name} has ended.`;
  });

/** @param {string} nick */
export const kickFromChat = (nick) =>
  measure("Kick", `Kick ${nick} from chat?`, "They may connect again.", async (reason) => {
    await moderate("DELETE", "chat-users", { nick, reason });
    return `${nick} is out of chat.`;
  });

/** @param {Target} target */
export const rename = (target) =>
  asking("Rename", {
    title: `Rename ${target.name}?`,
    about: "They cannot choose another name for 7 days.",
    button: "Rename",
    fields: [field("New name", "name", { required: true, defaultValue: `Player${target.profile}` }), reasonField()],
    send: async ({ name, reason }) => {
      const renamed = await moderate("PUT", `profiles/${target.profile}/name`, { name, reason });
      return `${target.name} is now called ${renamed.name}.`;
    },
  });

/** @param {{id: string, name: string}} server */
export const delist = (server) =>
  measure("Delist", `Delist ${serverName(server)}?`, "It stays off the list for an hour.", async (reason) => {
    await moderate("DELETE", `servers/${server.id}`, { reason });
    return `${serverName(server)} is delisted.`;
  });

/** @param {string} id @param {string} name */
export const voidMatch = (id, name) =>
  measure("Void", `Void ${name}?`, "It stops counting for all who played. This cannot be undone.", async (reason) => {
    await moderate("DELETE", `matches/${id}`, { reason });
    return "The match is voided.";
  });

/** @param {number} profile @param {string} key */
export const deleteItem = (profile, key) =>
  measure("Delete", `Delete the item ${key}?`, "Its owner loses it too. This cannot be undone.", async (reason) => {
    await moderate("DELETE", `storage/${profile}`, { key, reason });
    return "The item is deleted.";
  });

/** @param {Target} target */
export const voidMatches = ({ name, ...whose }) =>
  measure(
    "Void all matches",
    `Void all matches of ${name}?`,
    "They stop counting for all who played in them. This cannot be undone.",
    async (reason) => {
      const { matches, spared } = await moderate("POST", "voided-matches", { ...whose, reason });
      return `Matches voided: ${number(matches)}.${spared ? ` Left alone, as they are an admin's: ${number(spared)}.` : ""}`;
    },
  );

/** @param {Target} target */
export const voidFrags = ({ name, profile }) =>
  measure(
    "Void all frags",
    `Void all frags of ${name}?`,
    "They lose the rating that their frags earned. This cannot be undone.",
    async (reason) => {
      const { frags, earned } = await moderate("POST", "voided-frags", { killer: profile, reason });
      return `Frags voided: ${number(frags)}, which had earned a rating of ${number(earned)}.`;
    },
  );
