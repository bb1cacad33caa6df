// Added to every page by the class server, and only by it. It sends each marked answer, and puts a
// ballot in place of a poll's options while the instructor leads that poll.
import { connect, pause } from "./connection.js";
import { deliver, enqueue, recall, remember, waiting } from "./outbox.js";

const NOTICE =
  "Your answers are counted for the class, without your name. This page sends only a random " +
  "token for this device, the question and its round of voting, your option or number, and the " +
  "kind of mistake. It never sends code or anything else that you type.";
const ROUNDS = { "first vote": 1, "first split": 1, "second vote": 2, "second split": 2 };

let polls = {};
let connected = true;
const refusals = {};
const explained = new WeakSet();

const fetchListing = () =>
  fetch(new URL("../questions", import.meta.url))
    .then((response) => response.json())
    .catch(() => pause().then(fetchListing));
const { questions, mistakes: knownMistakes } = await fetchListing();

// Only a number, or options that the question lists, can leave the page.
function sendable(given, { kind, options }) {
  if (kind === "number") return Number.isFinite(given) ? given : null;
  if (typeof given !== "string") return null;
  const chosen = given.toLowerCase().split(",").map((part) => part.trim());
  return Object.keys(options).filter((key) => chosen.includes(key.toLowerCase())).join() || null;
}

new BroadcastChannel("rankmetrics-edu answers").onmessage = ({ data }) => {
  const { activity, item, ok, mistakes, details } = JSON.parse(data);
  if (!["exercise", "prediction"].includes(activity) || ok === null || !Object.hasOwn(questions, item)) return;
  const named = mistakes.filter((id) => knownMistakes.includes(id));
  const answer = sendable(details.answer, questions[item]);
  send({ question: item, answer, mistakes: ok ? [] : named.length ? named : ["undiagnosed"] });
};

function send(answer) {
  if (answer) enqueue(answer);
  deliver(({ question, round, answer: option }, refusal) => {
    if (round && !refusal) remember("votes", { ...recall("votes"), [`${question} ${round}`]: option });
    if (round) refusals[question] = refusal;
    draw();
  });
  draw();
}

const pendingVote = (name, round) => waiting().find((each) => each.question === name && each.round === round)?.answer;
const countedVote = (name, round) => recall("votes")?.[`${name} ${round}`];
const lastVote = (name) => countedVote(name, 2) ?? countedVote(name, 1);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Writing the same text again would wake the observer below, and a screen reader.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function makeBallot(name) {
  const buttons = Object.entries(questions[name].options).map(([letter, text]) => {
    const onclick = () => send({ question: name, answer: letter, round: ROUNDS[polls[name].stage] });
    const parts = [element("b", {}, letter), element("span", {}, text), element("i", {})];
    const button = element("button", { type: "button", value: letter, onclick }, ...parts);
    button.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab would act on these keys.
    return button;
  });
  return element("div", { className: "room-ballot" }, ...buttons, element("p", { role: "status" }));
}

function statusOf(name, { stage, right }) {
  const round = ROUNDS[stage];
  const pending = pendingVote(name, round);
  const counted = countedVote(name, round);
  if (stage === "revealed") {
    const last = lastVote(name);
    return `The answer is (${right}). ${last ? `You voted (${last}).` : ""}`;
  }
  if (pending) return `Sending your vote for (${pending}). It is kept here until it arrives.`;
  if (stage.endsWith("split")) return `This vote has closed. ${counted ? `You voted (${counted}).` : ""}`;
  if (counted) return `Your vote for (${counted}) is counted. You can change it until the vote closes.`;
  return `${round === 1 ? "Vote on your own." : "Second vote: choose again."} Your instructor will show the answer.`;
}

function drawPoll(root) {
  const name = root.dataset.question;
  const poll = Object.hasOwn(polls, name) && polls[name];
  const options = root.querySelector("[data-options]");
  let ballot = root.querySelector(".room-ballot");
  if (!options) return;
  root.toggleAttribute("data-voting", Boolean(poll) && poll.stage !== "revealed");
  if (!poll) return ballot?.remove();
  if (!ballot) options.before((ballot = makeBallot(name)));

  const round = ROUNDS[poll.stage];
  const mine = pendingVote(name, round) ?? countedVote(name, round);
  const total = Object.values(poll.split ?? {}).reduce((sum, votes) => sum + votes, 0);
  for (const button of ballot.querySelectorAll("button")) {
    button.disabled = !poll.stage.endsWith("vote");
    button.ariaPressed = button.value === mine;
    write(button.lastChild, total ? `${Math.round((100 * (poll.split[button.value] ?? 0)) / total)}%` : "");
  }
  write(ballot.lastChild, `${refusals[name] ?? ""} ${statusOf(name, poll)}`.trim());

  // At the reveal, the poll itself marks this student's votes and explains the last one. They go
  // in order, so that the student's progress holds the first vote as their first answer.
  if (poll.stage === "revealed" && lastVote(name) && !explained.has(root)) {
    explained.add(root);
    for (const vote of new Set([countedVote(name, 1), countedVote(name, 2)])) {
      options.querySelector(`[data-option="${vote}"]`)?.click();
    }
  }
}

const notice = element("p", { className: "room-notice" }, NOTICE);
const trouble = element("p", { className: "room-trouble", role: "status" });
document.body.append(trouble);

function draw() {
  if (!notice.isConnected) document.querySelector("main, .jp-Notebook .jp-WindowedPanel-outer")?.prepend(notice);
  for (const options of document.querySelectorAll("[data-options]")) {
    const root = options.closest("[data-question]");
    if (root) drawPoll(root);
  }
  write(trouble, connected ? "" : "The class is out of reach. Your answers are kept, and will be sent.");
}

connect("../student", {
  onmessage(text) {
    const state = JSON.parse(text);
    if (recall("class") !== state.class) {
      if (recall("class")) remember("outbox", []);
      remember("votes", {});
      remember("class", state.class);
    }
    for (const name in refusals) if (state.polls[name]?.stage !== polls[name]?.stage) delete refusals[name];
    [polls, connected] = [state.polls, true];
    send();
  },
  onclose() {
    connected = false;
    draw();
  },
});
// A poll's letter keys press its hidden options. During a vote, they press the ballot instead.
addEventListener(
  "click",
  (event) => {
    const option = event.target.closest?.("[data-voting] [data-option]");
    if (!option) return;
    event.preventDefault();
    event.stopPropagation();
    option.closest("[data-voting]").querySelector(`.room-ballot [value="${option.dataset.option}"]`).click();
  },
  { capture: true },
);
addEventListener("storage", draw);
new MutationObserver(draw).observe(document.body, { childList: true, subtree: true });
draw();
