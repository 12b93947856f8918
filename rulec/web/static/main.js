// Takes in the server's news, and draws the page.

import { drawBar, drawProblems, followTheMover } from "./bar.js";
import { drawBoard, drawn } from "./board.js";
import { clearChoice, isLegal, offers, play } from "./choice.js";
import { connect, toast } from "./connection.js";
import { updateDialog } from "./dialogs.js";
import { drawDock } from "./dock.js";
import { byId, show } from "./dom.js";
import { fit } from "./fit.js";
import { nameTheFrame } from "./frame.js";
import { attendToQuestion, focusChoice, listenToKeys, showOwnPlace } from "./keys.js";
import { updateLog } from "./log.js";
import { prepareSlides } from "./motion.js";
import { drawPreview } from "./preview.js";
import { openScores } from "./sheet.js";
import { game, recall, takeNews, ui, withNames } from "./state.js";

const WAIT_BEFORE_ONLY_MOVE = 450;

ui.redraw = ({ toMoves, toCard } = {}) => {
  show(byId("problems"), drawProblems());
  document.body.dataset.connection = ui.connection;
  if (!game.rules) return;
  document.title = `${game.question ? "● Your move · " : ""}${game.rules.title}`;
  document.body.classList.toggle("log-open", ui.logOpen);
  show(byId("bar"), drawBar());
  nameTheFrame();
  show(byId("felt"), drawBoard());
  show(byId("dock"), drawDock());
  byId("dock").dataset.ticket = game.question?.ticket ?? "";
  drawPreview();
  updateLog();
  updateDialog();
  if (toMoves) focusChoice(true);
  if (toCard) document.querySelector(`.card[data-id="${CSS.escape(toCard)}"]`)?.focus();
  if (toMoves === false) document.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
};

function onNews(news) {
  const before = { ...game };
  takeNews(news);
  if (Object.keys(news).every((part) => part === "answer")) return;
  const isNewQuestion = game.question?.ticket !== before.question?.ticket;
  const isNewGame = game.epoch !== before.epoch;
  if (isNewQuestion) {
    clearChoice();
    ui.amounts.clear();
  }
  const slide = prepareSlides();
  ui.redraw();
  if (ui.choice.cards.some((id) => !drawn.has(id))) {
    clearChoice();
    ui.redraw();
  }
  fit(isNewGame || game.seat !== before.seat);
  if (!before.rules) showOwnPlace();
  if (!isNewGame) slide();
  if (game.reloads > before.reloads) toast("The rules are reloaded.");
  if (game.result && !before.result && !byId("dialog").open) openScores();
  if (game.host) followTheMover();
  if (isNewQuestion && game.question) {
    byId("speech").textContent = `Your move. ${withNames(game.question.text)}`;
    attendToQuestion();
    // Not straight after an undo, which it would only undo.
    if (!isNewGame) makeOnlyMove(game.question.ticket);
  }
}

function makeOnlyMove(ticket) {
  if (!recall("only moves")) return;
  setTimeout(() => {
    const legal = offers().filter(isLegal);
    if (game.question?.ticket === ticket && legal.length === 1 && !legal[0].amount && !legal[0].isStep) play(legal[0]);
  }, WAIT_BEFORE_ONLY_MOVE);
}

addEventListener("resize", () => fit(true));
listenToKeys();
connect(onNews);
