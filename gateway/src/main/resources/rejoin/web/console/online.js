import { h } from "preact";
import { useLoad } from "../core/load.js";
import { me } from "../core/session.js";
import { all, card, sticker } from "../parts/layout.js";
import { addressTarget, kick, kickFromChat, kickSession, playerTarget, sanction } from "./measures.js";
import { addressLink, facts, historyLink, listing, liveSearch, MODERATION, useLiveListing } from "./parts.js";

/** @import { Loaded } from "../core/load.js" */
/** @import { Page, Room } from "../core/types.js" */
/** @import { Listing } from "./parts.js" */
/** @import { ChatUser, Connection } from "./types.js" */

const CHAT = "gamespy-chat";
/** @type {Record<string, string>} */
const PROTOCOLS = {
  http: "Ported game or web page",
  gamespy: "GameSpy login",
  [CHAT]: "GameSpy chat",
  quakeworld: "QuakeWorld",
};

export function Online() {
  /** @type {Listing<Connection>} */
  const online = useLiveListing("online", ({ name, address }) => [name, address]);
  const anyInChat = online.value?.items.some(({ protocol }) => protocol === CHAT);
  /** @type {Loaded<Page<ChatUser>>} */
  const chat = useLoad(anyInChat ? `${MODERATION}/chat-users?limit=1000` : null, 10);
  /** @type {Loaded<Page<Room>>} */
  const rooms = useLoad("/v1/rooms?limit=1000");
  /** @param {Connection} connection */
  const text = ({ profile, name, protocol, address, room, server }) =>
    all(
      historyLink({ id: profile, name }),
      sticker(!profile && "guest"),
      facts(
        PROTOCOLS[protocol] ?? protocol,
        addressLink(address),
        room && h("a", { href: `#/rooms/${room}` }, rooms.value?.items.find(({ id }) => id === room)?.name ?? room),
        server && h("a", { href: `#/servers/${server}` }, "On a server"),
        protocol === CHAT && chat.value?.items.find(({ nick }) => nick === name)?.channels.join(", "),
      ),
    );
  return card(null, liveSearch(), listing(online, { empty: "Nobody was found.", key: ({ id }) => id, text, buttons }));
}

/** A guest has no account, so a mute or a ban goes to their address. @param {Connection} connection */
function buttons({ id, profile, name, protocol, address }) {
  const target = profile ? playerTarget({ id: profile, name }) : address && addressTarget(address);
  if (!target || profile === me.value?.id) return null;
  // A login on a QuakeWorld server is no session.
  const kickPlayer = protocol === "quakeworld" ? kick(target) : kickSession(target, id);
  return [sanction("mute", target), protocol === CHAT ? kickFromChat(name) : kickPlayer, sanction("ban", target)];
}
