// Starts the table with a worker in place of its server.

import { query } from "./connection.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { byId, h } from "./dom.js";
import { fit } from "./fit.js";
import { openNewGame } from "./host.js";
import { closeCurtain, drawPassing, followTheDevice } from "./passing.js";
import { say } from "./speech.js";
import { game, ui } from "./state.js";
import { Storage } from "./storage.js";

export async function start(settings, showStage) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const line = { send: (text) => worker.postMessage(text) };
  const stop = (stage, details) => {
    worker.terminate();
    worker.onmessage = null;
    ui.connection = "stopped";
    closeDialog();
    closeCurtain();
    showStage(stage, details);
  };
  const storage = new Storage(settings.game, () => stop("elsewhere"));
  const kept = storage.open();

  ui.site = {
    open: () => line,
    download,
    upload: (file) => upload(file, settings.mostSaveBytes),
    drawProblems: () => [!storage.isWhole && !isWarned && drawUnkept(), drawPassing()],
    onNews(isFirst) {
      if (isFirst) showStage(null);
      if (isFirst && !kept["table.json"]) welcome();
      followTheDevice();
    },
  };
  await import("./main.js");

  const progress = Object.assign(byId("loading").querySelector("progress"), { max: settings.bytes, value: 0 });
  worker.onerror = ({ message }) => stop(message ? "broken" : "failed", message ?? "worker.js");
  worker.onmessage = ({ data }) => {
    if ("news" in data) line.onmessage({ data: data.news });
    if ("keep" in data) storage.keep(data.keep, data.text);
    if ("bytes" in data) progress.value += data.bytes;
    if ("stopped" in data) stop(data.isNotFetched ? "failed" : "broken", data.stopped);
    if (data.isFetched) {
      progress.removeAttribute("value");
      showStage("starting");
    }
  };
  worker.postMessage({ pyodide: new URL(settings.pyodide, location.href).href, kept });
}

function welcome() {
  const { players } = game.host.settings;
  const company = players.at(-1) > 1;
  const hasBots = game.seats.some(({ bot }) => bot);
  openDialog(game.rules.title, () => [
    game.rules.about && h("p", {}, game.rules.about),
    h(
      ".ways",
      {},
      h("button.primary", { onclick: closeDialog, autofocus: true }, hasBots ? say("Play against bots") : say("Play alone")),
      company && h("button", { onclick: seatPeople }, say("Pass the device round…")),
      h("a.button", { href: "rulebook.html", target: "_blank" }, say("Read the rulebook")),
    ),
    h("p.note", {}, say("The game runs on this device, and your moves are sent to nobody.")),
  ]);
}

// The dialog for a new game, filled in for several people.
function seatPeople() {
  openNewGame();
  const count = document.querySelector("#dialog .count select");
  if (count?.value === "1") {
    count.selectedIndex = 1;
    count.dispatchEvent(new Event("change"));
  }
  for (const who of document.querySelectorAll("#dialog .who")) who.value = "";
}

let isWarned = false;

function dismiss() {
  isWarned = true;
  ui.redraw();
  fit(true);
}

const drawUnkept = () =>
  h(
    ".problem.mild",
    { key: "unkept" },
    h("p", {}, say("This browser is not keeping the game. Download it before you leave.")),
    h("button", { onclick: download }, say("Download this game")),
    h("button.close", { onclick: dismiss, "aria-label": say("Dismiss") }, "×"),
  );

async function download() {
  const { name, text } = await query({ type: "download" });
  if (!text) return;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
}

// Gives the reason for a refusal, or nothing.
async function upload(file, mostBytes) {
  if (file.size > mostBytes) return say("This is not a saved game.");
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) return say("The file could not be read.");
  return (await query({ type: "upload", base64: reader.result.split(",")[1] ?? "" })).refused;
}
