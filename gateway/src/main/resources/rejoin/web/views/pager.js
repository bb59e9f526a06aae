import { h } from "preact";
import { call } from "../core/api.js";
import { time } from "../core/format.js";
import { invalidate, useLoad } from "../core/load.js";
import { here } from "../core/router.js";
import { announce } from "../core/toasts.js";
import { action, choice, Form, field } from "../parts/forms.js";
import { all, card, Heading, loaded, note, playerLink } from "../parts/layout.js";
import { useFriends } from "./friends.js";

/** @import { Loaded } from "../core/load.js" */
/** @import { Message, Page, ViewProps } from "../core/types.js" */

/** @param {ViewProps} props */
export function Pager({ game, query }) {
  /** @type {Loaded<Page<Message>>} */
  const inbox = useLoad("/v1/messages?limit=1000");
  return all(
    h(Heading, { text: "Pager", of: game.name }),
    h(
      "div",
      { class: "columns" },
      card(
        "Inbox",
        loaded(inbox, ({ items }) =>
          items.length === 0 ? note("No messages.") : h("ul", { class: "list" }, items.toReversed().map(row)),
        ),
        h("p", { class: "faint" }, `It holds ${game.limits.inbox}, and the oldest goes first.`),
      ),
      card(
        "Page a friend",
        loaded(useFriends(), ({ items }) => {
          const friends = items.filter(({ state }) => state === "friend").map(({ profile }) => profile);
          const to = query.has("to") ? friends.find(({ id }) => String(id) === query.get("to")) : friends[0];
          if (friends.length === 0) return note("Only ", h("a", { href: "#/friends" }, "friends"), " can be paged.");
          /** @param {Record<string, string>} fields */
          const send = async ({ text }) => {
            if (!to) throw new Error("Choose one of your friends.");
            await call("POST", "/v1/messages", { to: to.id, text });
            announce(`Sent to ${to.name}.`);
          };
          return h(
            "div",
            { class: "stack" },
            choice(
              "To",
              "to",
              String(to?.id),
              friends.map(({ id, name }) => [String(id), name]),
            ),
            h(
              Form,
              { button: "Send", clears: true, send },
              field("Message", "text", { required: true, autocomplete: "off", maxLength: game.limits.messageLength }),
            ),
          );
        }),
      ),
    ),
  );
}

/** @param {Message} message */
function row(message) {
  return h(
    "li",
    { key: message.id },
    h(
      "div",
      null,
      h("b", null, playerLink(message.from)),
      h("span", { class: "faint" }, ` ${time(message.sentAt)}`),
      h("div", { class: "said" }, message.text),
    ),
    h("a", { href: here({ to: message.from.id }) }, "Reply"),
    action("Delete", () => call("DELETE", `/v1/messages/${message.id}`).then(() => invalidate("/v1/messages"))),
  );
}
