import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { newKey } from "../core/api.js";
import { announce } from "../core/toasts.js";
import { action, field, messageOf } from "./forms.js";

/**
 * A text that has been submitted, and has not arrived.
 * @typedef {object} Outgoing
 * @property {string} key its `Idempotency-Key`, the same for every try
 * @property {string} text
 * @property {string | number} to
 * @property {string | undefined} toName
 * @property {() => Promise<unknown>} send
 * @property {string} [error]
 * @property {boolean} [inField] it failed, and was put back for editing
 */

/**
 * A field for chat lines or messages. A text leaves it at once, so that the next can be typed, and texts are sent in
 * order. One that fails goes back into the field, or waits below it if the player has moved on.
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.button
 * @param {number | undefined} props.maxLength
 * @param {string | number} props.to whom `send` reaches
 * @param {string} [props.toName] where the player can choose
 * @param {(text: string, key: string) => Promise<unknown>} props.send
 * @param {string} props.class
 */
export function Composer({ label, button, maxLength, to, toName, send, class: style }) {
  const [outbox, setOutbox] = useState(/** @type {Outgoing[]} */ ([]));
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const queue = useRef(Promise.resolve());
  const recipient = useRef(to);
  recipient.current = to;

  /** @param {string} key @param {Outgoing[]} replacement */
  const replace = (key, ...replacement) =>
    setOutbox((items) => [...items.filter((item) => item.key !== key), ...replacement]);

  /** @param {Outgoing} item */
  const dispatch = async (item) => {
    replace(item.key, { ...item, error: undefined, inField: false });
    queue.current = queue.current.then(item.send).then(
      () => replace(item.key),
      (failure) => {
        // The player has left the view.
        if (!input.current) return announce(`${messageOf(failure)} This may not have arrived: ${item.text}`);
        const free = input.current.value === "" && recipient.current === item.to ? input.current : null;
        if (free) free.value = item.text;
        replace(item.key, { ...item, error: messageOf(failure), inField: free !== null });
      },
    );
  };

  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    if (!input.current) return;
    const text = input.current.value;
    input.current.value = "";
    const key = outbox.find((item) => item.error && item.text === text && item.to === to)?.key ?? newKey();
    setOutbox((items) => items.filter((item) => !item.inField));
    dispatch({ key, text, to, toName, send: () => send(text, key) });
  };

  /** @param {Outgoing} item */
  const status = (item) =>
    item.error
      ? h(
          "p",
          { key: item.key, class: "error", role: "alert" },
          item.error,
          !item.inField && [
            " ",
            item.toName && `To ${item.toName}: `,
            h("q", null, h("bdi", null, item.text)),
            " ",
            action("Send again", () => dispatch(item)),
            " ",
            action("Discard", async () => replace(item.key)),
          ],
        )
      : h("p", { key: item.key, class: "sending faint" }, "Sending…");

  return h(
    "form",
    { class: style, onSubmit },
    field(label, "text", { ref: input, required: true, autocomplete: "off", maxLength }),
    h("button", { class: "primary" }, button),
    outbox.map(status),
  );
}
