import { h } from "preact";
import { call } from "../core/api.js";
import { nameOf, serverName } from "../core/format.js";
import { invalidate } from "../core/load.js";
import { loginLink } from "../core/router.js";
import { me } from "../core/session.js";
import { useStore } from "../core/store.js";
import { asking } from "./dialog.js";
import { field } from "./forms.js";

/** @import { Member, Player, Server } from "../core/types.js" */

/** A line from a GameSpy game may be longer than a quote can be, or have characters that the API refuses. */
const QUOTABLE = /[^\p{Cc}\s]\P{Cc}{0,99}/u;

/** @param {string} whom */
const chatWith = (whom) => `the recent chat and any messages between you and ${whom}`;

/** @param {Member} member @param {string} [line] the one of theirs that is meant */
export const reportMember = (member, line = "") =>
  h(Report, {
    name: nameOf(member),
    owner: member.id,
    about: `The moderators get your reason, with ${chatWith("them")}.`,
    target: { ...(member.id ? { profile: member.id } : { guest: member.name }), quote: QUOTABLE.exec(line)?.[0] },
  });

/** @param {Server} server */
export const reportServer = (server) =>
  h(Report, {
    name: `the server ${serverName(server)}`,
    owner: server.host?.id,
    about: `The moderators get your reason, the server's name and host, and ${chatWith("its host")}.`,
    target: { server: server.id },
  });

/** @param {Player} player @param {{board: string, level?: string, period?: string}} board */
export const reportScore = (player, board) =>
  h(Report, {
    name: `the score of ${nameOf(player)}`,
    owner: player.id,
    about: `The moderators get your reason, the score and its match, and ${chatWith("its player")}.`,
    target: { score: { profile: player.id, ...board } },
  });

/** @param {{name: string, owner: number | null | undefined, about: string, target: object}} props */
function Report({ name, owner, about, target }) {
  const viewer = useStore(me);
  if (!viewer) return h("a", { class: "quiet", href: loginLink() }, "Log in to report");
  if (viewer.id === owner) return null;
  return asking(
    "Report",
    {
      title: `Report ${name}?`,
      about: `${about} Whoever you report is not told.`,
      button: "Send the report",
      fields: [field("What is wrong", "reason", { required: true, autocomplete: "off" })],
      send: async ({ reason }) => {
        await call("POST", "/v1/reports", { ...target, reason });
        invalidate("/v1/moderation/reports");
        return "Thank you. The moderators have your report.";
      },
    },
    "quiet",
  );
}
