// The page's controls, and which of its views is showing.

import { byId, html } from "./elements.js";
import { Engine } from "./engine.js";
import { dropped, named, picked } from "./files.js";
import { drawSummary } from "./summary.js";

const WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

const VERDICTS = {
  coming:
    "Still judging your play, which can take minutes. Mistakes appear below as they are found. " +
    "You can save what is here at any time.",
  finished: "Judging is finished.",
  stopped: "You stopped the judging, so there may be more mistakes. You can save what is here.",
  broken: "The judging broke off, so there may be more mistakes. You can save what is here.",
};

let files = [];
let charts = null;
const EXAMPLE = Object.entries(JSON.parse(byId("example-files").textContent)).map(([name, text]) =>
  named(new File([text], name)),
);
/** The files found so far in a drop. Anything else here stops that search. */
let listing = null;
let workbookAddress = "";

const engine = new Engine({ progress, ready, outcome, crash });
const countOf = (found) => `${found.length.toLocaleString("en")} files`;

/** Show the elements whose data-views name `view`. */
function show(view) {
  document.body.dataset.view = view;
  for (const element of document.querySelectorAll("[data-views]")) {
    element.hidden = !element.dataset.views.split(" ").includes(view);
  }
  byId("choose-hero").hidden = true;
  byId("again").hidden = !files.length;
  byId("made-up").hidden = files !== EXAMPLE;
  // In a narrow window the controls come first, and would hide what has just appeared.
  const isBelow = document.querySelector("main").offsetTop > innerHeight / 2;
  if (isBelow) document.querySelector("main").scrollIntoView();
  else scrollTo(0, 0);
}

const hasResult = () => document.body.dataset.view === "result";

/** Say how far the verdicts have got. `state` is a key of VERDICTS. */
function setVerdicts(state) {
  const words = byId("verdicts-state");
  // A screen reader would read the same words out again.
  if (words.textContent !== VERDICTS[state]) words.textContent = VERDICTS[state];
  if (state !== "coming" && document.activeElement === byId("stop")) focus("save");
  byId("judging").hidden = state !== "coming";
}

/** Move the keyboard, unless a name is being typed. */
function focus(id) {
  if (document.activeElement !== byId("heroes")) byId(id).focus({ preventScroll: true });
}

function stopWork() {
  listing = null;
  if (engine.isBusy || document.body.dataset.engine === "stopped") restart();
}

function startWork(title) {
  stopWork();
  byId("job").textContent = title;
  byId("judged").value = 0;
  if (document.body.dataset.engine === "ready") progress({ stage: "Opening", percent: 0 });
  show("working");
  focus("job");
}

function review(chosen) {
  files = chosen;
  startWork(`Reviewing ${files.length === 1 ? files[0].name : countOf(files)}`);
  const typed = files === EXAMPLE ? "" : byId("heroes").value;
  const heroes = typed.split("\n").map((name) => name.trim());
  engine.review({ files, heroes: heroes.filter(Boolean), charts });
}

async function reviewDropped(transfer) {
  startWork("Looking through what was dropped");
  const found = (listing = []);
  for await (const file of dropped(transfer)) {
    if (listing !== found) return;
    found.push(file);
    byId("stage").textContent = `Found ${countOf(found)}`;
  }
  if (listing === found) review(found);
}

function restart() {
  engine.stop();
  setEngine("starting", "Starting…");
  progress({ stage: "Starting", percent: 0 });
  engine.start();
}

function setEngine(state, words) {
  document.body.dataset.engine = state;
  byId("engine").textContent = words;
}

function progress({ stage, percent }) {
  byId("stage").textContent = `${stage}… ${percent}%`;
  byId("progress").value = percent;
  if (stage === "Starting") byId("starting").value = percent;
  if (stage === "Judging") byId("judged").value = percent;
}

function ready() {
  setEngine("ready", "Ready");
}

function outcome({ summary, workbook, isJudging, error, players }) {
  if (summary) {
    URL.revokeObjectURL(workbookAddress);
    workbookAddress = URL.createObjectURL(new Blob([workbook], { type: WORKBOOK_TYPE }));
    byId("description").textContent = summary.description;
    byId("summary").replaceChildren(...drawSummary(summary));
    setVerdicts(isJudging ? "coming" : "finished");
    if (hasResult()) return; // only more verdicts, so the scroll and the keyboard stay put
    show("result");
    offerHeroes(players, "Some hands were left out because none of their players is known as you.");
    focus("save");
  } else if (hasResult()) {
    setVerdicts("broken");
  } else if (players.length) {
    show("hero");
    offerHeroes(players, `${error[0].toUpperCase()}${error.slice(1)}.`);
    focus("hero-title");
  } else {
    fail(`The reason: ${error}.`);
  }
}

function offerHeroes(players, problem) {
  byId("hero-problem").textContent = problem;
  byId("players").replaceChildren(...players.map(drawPlayer));
  byId("choose-hero").hidden = !players.length;
}

function drawPlayer({ name, played, isHero }) {
  const box = html("input", { type: "checkbox", value: name });
  box.checked = isHero;
  return html("label", {}, box, html("bdi", {}, name), html("span", { class: "note" }, played));
}

function fail(message, details = "") {
  byId("message").textContent = message;
  byId("details").textContent = details;
  show("error");
  focus("error-title");
}

/** Python may be broken now, so the next review starts another. */
function crash(details) {
  const hadStarted = document.body.dataset.engine === "ready";
  if (hasResult() && engine.isBusy) setVerdicts("broken");
  engine.stop();
  setEngine("stopped", "Stopped");
  if (hasResult()) return; // what has been judged is kept
  fail(
    hadStarted
      ? "The review stopped unexpectedly. If there are very many hands, try a part at a time."
      : "The review could not start. It needs a recent Chrome, Edge or Firefox, on a computer.",
    details,
  );
}

/** What is on the screen is made again, so that it never rests on other charts than those named. */
function setCharts(chosen) {
  charts = chosen;
  byId("charts-name").textContent = charts?.name ?? "";
  byId("charts-chosen").hidden = !charts;
  focus("charts");
  const isShowing = ["result", "error"].includes(document.body.dataset.view);
  if (engine.isBusy || (isShowing && files.length)) review(files);
}

/** A button that opens a hidden file picker. */
function onPick(button, use) {
  const input = byId(`${button}-input`);
  byId(button).onclick = () => input.click();
  input.onchange = () => use(picked(input));
}

onPick("files", review);
onPick("folder", review);
onPick("charts", ([chosen]) => setCharts(chosen ?? charts));

byId("no-charts").onclick = () => setCharts(null);

byId("example").onclick = () => review(EXAMPLE);

byId("again").onclick = () => review(files);

byId("cancel").onclick = () => {
  stopWork();
  show("cancelled");
  focus("cancelled-title");
};

byId("stop").onclick = () => {
  stopWork();
  setVerdicts("stopped");
};

byId("save").onclick = () => html("a", { href: workbookAddress, download: "review.xlsx" }).click();

byId("choose-hero").onsubmit = (event) => {
  event.preventDefault();
  const ticked = [...byId("players").querySelectorAll(":checked")];
  if (!ticked.length) return byId("players").querySelector("input").focus();
  byId("heroes").value = ticked.map((box) => box.value).join("\n");
  review(files);
};

byId("show-licences").onclick = () => byId("licences").showModal();

// The whole window takes a drop, or a near miss would open the file in place of the page.
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragover = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  reviewDropped(event.dataTransfer);
};

restart();
