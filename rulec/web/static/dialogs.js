// The dialogs that every player has, and the one with the rules.

import { byId, h, show } from "./dom.js";
import { say } from "./speech.js";
import { capital, game } from "./state.js";

// Draws the open dialog again after news, if it has no form that would lose its input.
let redrawOpen = null;

export function openDialog(title, draw, { live = false, wide = false, onClose = null } = {}) {
  const dialog = byId("dialog");
  const paint = () => {
    const close = h("button.close", { onclick: closeDialog, "aria-label": say("Close") }, "×");
    const heading = h("h2", { id: "dialog-title" }, typeof title === "string" ? title : title());
    show(dialog, h("header", {}, heading, close), h(".content", {}, draw()));
  };
  dialog.replaceChildren();
  dialog.classList.toggle("wide", wide);
  paint();
  redrawOpen = live ? paint : null;
  dialog.onclose = () => dialog.open || onClose?.();
  dialog.onmousedown = (event) => event.target === dialog && closeDialog();
  if (dialog.open) dialog.querySelector(".close").focus();
  else dialog.showModal();
}

export const closeDialog = () => byId("dialog").close();

export const updateDialog = () => byId("dialog").open && redrawOpen?.();

// A form that stays open, and says why, if `send` gives a refusal.
export function drawForm(button, send, ...fields) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    const submit = form.querySelector(".submit");
    submit.disabled = true;
    const refusal = await send(form);
    submit.disabled = false;
    if (refusal) form.querySelector(".refusal").textContent = refusal;
    else closeDialog();
  };
  return h(
    "form",
    { onsubmit },
    fields,
    h("pre.refusal", { role: "alert" }),
    h("footer", {}, h("button.submit.primary", {}, button)),
  );
}

export function openRules() {
  const { title, about, sections } = game.rules;
  openDialog(title, () => [
    about && h("p.note", {}, about),
    h("p", {}, h("a.button", { href: "rulebook.html", target: "_blank" }, say("Open the rulebook"))),
    sections.map(({ title, lines }) => [
      h("h3", {}, title),
      h("dl", {}, lines.map(([name, text]) => [h("dt", {}, capital(name)), h("dd", {}, text)])),
    ]),
  ]);
}
