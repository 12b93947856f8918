// Takes in the server's news, and draws the page.

import { drawBar, drawProblems, followTheMover } from "./bar.js";
import { drawBoard, drawn } from "./board.js";
import { clearChoice } from "./choice.js";
import { connect, toast } from "./connection.js";
import { updateDialog } from "./dialogs.js";
import { drawDock } from "./dock.js";
import { byId, show } from "./dom.js";
import { fit } from "./fit.js";
import { nameTheFrame } from "./frame.js";
import { attendToQuestion, focusChoice, listenToKeys, showOwnPlace } from "./keys.js";
import { updateLog } from "./log.js";
import { callOut, dropMoments, listenForMoments, queueMoments } from "./moments.js";
import { prepareSlides } from "./motion.js";
import { goOnward } from "./onward.js";
import { drawPreview } from "./preview.js";
import { openScores } from "./sheet.js";
import { say } from "./speech.js";
import { game, takeNews, ui } from "./state.js";

let isSheetDue = false;

ui.redraw = ({ toMoves, toCard } = {}) => {
  show(byId("problems"), drawProblems());
  document.body.dataset.connection = ui.connection;
  if (!game.rules) return;
  document.title = game.question ? say("● Your move · {game}", { game: game.rules.title }) : game.rules.title;
  document.body.classList.toggle("log-open", ui.logOpen);
  show(byId("bar"), drawBar());
  nameTheFrame();
  show(byId("felt"), drawBoard(ui.moments[0]));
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
  const isAfresh = isNewGame || game.seat !== before.seat;
  if (isAfresh) dropMoments();
  queueMoments(news.moments ?? []);
  if (isNewQuestion) {
    clearChoice();
    ui.amounts.clear();
    goOnward(Boolean(before.rules) && isNewGame && game.log.some((line) => line.move > 0));
  }
  const slide = prepareSlides();
  ui.redraw();
  if (!ui.moments.length && ui.choice.cards.some((id) => !drawn.has(id))) {
    clearChoice();
    ui.redraw();
  }
  fit(isAfresh);
  if (!before.rules) showOwnPlace();
  if (!isNewGame) slide();
  if (!isAfresh && news.log?.kept === before.log.length) callOut(news.log.entries);
  if (game.reloads > before.reloads) toast(say("The rules are reloaded."));
  isSheetDue = Boolean(game.result) && (isSheetDue || !before.result);
  openSheetIfDue();
  if (game.host) followTheMover();
  ui.site?.onNews(!before.rules);
  if (isNewQuestion && game.question) {
    byId("speech").textContent = game.question.text;
    attendToQuestion();
  }
}

function onMomentPassed() {
  const slide = prepareSlides();
  ui.redraw();
  fit(false);
  slide();
  openSheetIfDue();
  if (game.question && !ui.choice.cards.length && !ui.moments.length) attendToQuestion();
}

// The last trick is seen before the scores are.
function openSheetIfDue() {
  if (!isSheetDue || ui.moments.length) return;
  isSheetDue = false;
  if (!byId("dialog").open) openScores();
}

addEventListener("resize", () => fit(true));
listenForMoments(onMomentPassed);
listenToKeys();
connect(onNews);
