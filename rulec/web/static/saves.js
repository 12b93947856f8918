// The host's dialogs for keeping a game: as a save, or as an example.

import { ask, query } from "./connection.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { h, show } from "./dom.js";
import { drawCopyButton } from "./host.js";
import { openScores } from "./sheet.js";
import { say, sayN } from "./speech.js";
import { game, ui } from "./state.js";

function finish(refusal) {
  if (refusal) document.querySelector("#dialog .refusal").textContent = refusal;
  else closeDialog();
}

async function post(body) {
  const answer = await fetch("save", { method: "POST", body }).catch(() => null);
  return answer ? answer.text() : say("The file could not be sent.");
}

async function upload({ target }) {
  const [file] = target.files;
  if (!file) return;
  const refusal = await (ui.site?.upload ?? post)(file);
  target.value = "";
  finish(refusal);
}

function drawEarlier(name) {
  const [, day, hour, minute, moves] = name.match(/^(.+)_(\d+)\.(\d+)\.\d+_(\d+)-moves/) ?? [];
  const gaps = { day, time: `${hour}:${minute}` };
  return h(
    "li",
    {},
    h("span", {}, day ? sayN("{day}, {time} · {n} move", "{day}, {time} · {n} moves", Number(moves), gaps) : name),
    h("button", { onclick: () => ask({ type: "reopen", name }).then(finish) }, say("Open")),
  );
}

export function openSaves() {
  const { earlier } = game.host;
  openDialog(say("Saves"), () => [
    h(
      "p.note",
      {},
      ui.site
        ? say("Send a downloaded game to the designer, who can then replay it. It tells every hidden card.")
        : say("Every move is already kept on disk. A save tells every hidden card."),
    ),
    h(
      ".buttons",
      {},
      ui.site
        ? h("button.primary", { onclick: ui.site.download }, say("Download this game"))
        : h("a.button.primary", { href: "save", download: true }, say("Download this game")),
      h(
        "label.button",
        {},
        say("Load a save…"),
        h("input.unseen", { type: "file", accept: ".json,application/json", onchange: upload }),
      ),
      !ui.site && h("button", { onclick: openExample }, say("Write as an example…")),
      !ui.site && h("button", { onclick: openScores }, say("Scores so far")),
    ),
    h("pre.refusal", { role: "alert" }),
    earlier.length > 0 && [h("h3", {}, say("Earlier games")), h("ul.earlier", {}, earlier.map(drawEarlier))],
  ]);
}

function openExample() {
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = event.target;
    form.elements.write.disabled = true;
    const { refused, text } = await query({ type: "example", title: form.elements.title.value });
    form.elements.write.disabled = false;
    form.querySelector(".refusal").textContent = refused ?? "";
    form.querySelector(".written").replaceChildren();
    if (text) show(form.querySelector(".written"), drawExample(text));
  };
  openDialog(
    say("This position as an example"),
    () =>
      h(
        "form",
        { onsubmit },
        h("p.note", {}, say("Paste it at the end of the main rules file. You can then start from it under New game, or add what you expect and have a test. It tells every hidden card.")),
        h(
          ".link",
          {},
          h("input", { name: "title", maxlength: 100, placeholder: say("Title"), "aria-label": say("Title") }),
          h("button.primary", { name: "write" }, say("Write it")),
        ),
        h("pre.refusal", { role: "alert" }),
        h(".written"),
      ),
    { wide: true },
  );
  document.querySelector("#dialog [name=title]").focus();
}

const drawExample = (text) => [
  h("textarea", { readonly: true, rows: 14, wrap: "off", "aria-label": say("The example") }, text),
  drawCopyButton(say("Copy the example")),
];
