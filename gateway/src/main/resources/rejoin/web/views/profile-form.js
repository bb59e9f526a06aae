import { h } from "preact";
import { useState } from "preact/hooks";
import { call } from "../core/api.js";
import { noteChange } from "../core/session.js";
import { announce } from "../core/toasts.js";
import { Form, field } from "../parts/forms.js";

/** @import { Game, Profile } from "../core/types.js" */

const DEFAULT_COLOUR = "#ffd21f";

/**
 * Saves only what was edited here, as the rest may have been changed in the game or on another device.
 * @param {{game: Game, profile: Profile}} props
 */
export function ProfileForm({ game, profile }) {
  const [edits, setEdits] = useState(/** @type {Record<string, string>} */ ({}));
  const save = async () => {
    const { name, clan, colour } = edits;
    /** @type {Profile} */
    const saved = await call("PATCH", "/v1/profiles/me", { name, data: { clan: clan === "" ? null : clan, colour } });
    noteChange(saved.id, { name: saved.name, data: saved.data });
    setEdits((latest) => Object.fromEntries(Object.entries(latest).filter(([key, value]) => value !== edits[key])));
    announce("Saved.");
  };
  /** @param {string} name @param {string} stored */
  const bound = (name, stored) => ({
    value: edits[name] ?? stored,
    /** @param {Event} event */
    onInput: (event) => {
      const { value } = /** @type {HTMLInputElement} */ (event.target);
      setEdits((latest) => ({ ...latest, [name]: value }));
    },
  });
  // A game may keep the colour in a notation that the input cannot show.
  const colour = /^#[\da-f]{6}$/i.exec(profile.data.colour ?? "")?.[0] ?? DEFAULT_COLOUR;
  return h(
    Form,
    { button: "Save", send: save },
    field("Name", "name", { required: true, maxLength: game.limits.nameLength, ...bound("name", profile.name) }),
    field("Clan", "clan", { maxLength: 16, ...bound("clan", profile.data.clan ?? "") }),
    field("Colour", "colour", { type: "color", ...bound("colour", colour) }),
  );
}
