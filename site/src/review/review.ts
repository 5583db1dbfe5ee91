/** The Review page: a round of questions, one at a time. */

import { find, say } from "../pages/page";
import { onChangeElsewhere } from "../progress/store/records";
import { Question } from "../questions/question";
import { startLabPython } from "../runtime/page/status";
import { notify } from "../ui/notices";
import { addressOf, type Deck, formOf } from "./decks";
import { type Card, cardsOf, isDue, noteAnswer } from "./schedule";

const ROUND = 10;

/** Questions that were put on this visit, so that skipped ones don't open every round. */
const seen = new Set<string>();
const nameOf = (card: Card) => `${card.source.lesson} ${card.question}`;

function nextRound(cards: Card<Deck>[]): Card<Deck>[] {
  const due = cards.filter(isDue);
  const pool = due.length ? due : cards;
  const isSeen = (card: Card) => Number(seen.has(nameOf(card)));
  return [...pool].sort((a, b) => isSeen(a) - isSeen(b)).slice(0, ROUND);
}

function outlook(cards: Card[]): string {
  if (!cards.length) return say("review.empty");
  const count = cards.filter(isDue).length;
  if (count) return say("review.waiting", { count });
  const days = Math.min(...cards.map((card) => card.wait));
  const when = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });
  return say("review.nothing_due", { when: when.format(days, "day") });
}

function showLobby(root: HTMLElement, decks: Deck[], cards: Card<Deck>[]): void {
  const anyDue = cards.some(isDue);
  const start = find(root, ".lobby button");
  find(root, ".outlook").textContent = outlook(cards);
  start.hidden = !cards.length;
  start.textContent = say(anyDue ? "review.start" : "review.practise");
  start.classList.toggle("primary", anyDue);
  start.onclick = () => void play(root, decks, nextRound(cards));
  root.dataset.state = "lobby";
}

/** Python is not fetched until there is something to mark. */
function needPython(): void {
  const status = find(document, "#python-status");
  if (status.hidden) startLabPython();
  status.hidden = false;
}

async function play(root: HTMLElement, decks: Deck[], round: Card<Deck>[]): Promise<void> {
  const stage = find(root, ".stage");
  const heading = find(stage, "h2");
  const results: boolean[] = [];
  needPython();
  root.dataset.state = "round";
  for (const [place, card] of round.entries()) {
    seen.add(nameOf(card));
    heading.textContent = say("review.place", { place: place + 1, count: round.length });
    heading.focus();
    const right = await ask(stage, card);
    if (right !== undefined) results.push(right);
  }
  const tally = { right: results.filter(Boolean).length, count: results.length };
  find(root, ".tally").textContent = results.length ? say("review.tally", tally) : "";
  showLobby(root, decks, await cardsOf(decks, Date.now()));
  find(root, ".lobby").focus();
}

/** Resolves when the student moves on, to whether their first answer was right if they gave one. */
async function ask(stage: HTMLElement, card: Card<Deck>): Promise<boolean | undefined> {
  const [slot, onward] = [find(stage, "[data-asked]"), find(stage, ":scope > .actions button")];
  const link = find<HTMLAnchorElement>(stage, ".from a");
  const offer = (isAnswered: boolean) => {
    onward.textContent = say(isAnswered ? "review.next" : "review.skip");
    onward.classList.toggle("primary", isAnswered);
  };
  stage.ariaBusy = "true";
  slot.replaceChildren();
  link.textContent = card.source.title;
  link.href = addressOf(card.source);
  offer(false);

  let first: boolean | undefined;
  const form = await formOf(card).catch(() => undefined);
  slot.replaceChildren(form ?? say("progress.not_loaded"));
  if (form) {
    const answer = form.querySelector<HTMLTemplateElement>("template[data-answer]");
    answer?.replaceWith(answer.content);
    new Question(form, {
      async marked(_, right) {
        if (first !== undefined) return;
        first = right;
        if (form.isConnected) offer(true);
        if (!(await noteAnswer(card.source.lesson, card.question, right))) {
          notify(say("review.cannot_save"), { lasting: true });
        }
      },
    });
  }
  stage.ariaBusy = "false";
  await new Promise((resolve) => {
    // The second click of a double click would skip a question unseen.
    onward.onclick = (event) => event.detail < 2 && resolve(event);
  });
  return first;
}

export function mountReview(): void {
  const root = document.querySelector<HTMLElement>("#review-page");
  if (!root) return;
  const decks: Deck[] = JSON.parse(find(root, "script").textContent ?? "");
  const refresh = async () => {
    const cards = await cardsOf(decks, Date.now());
    if (root.dataset.state !== "round") showLobby(root, decks, cards);
  };
  void refresh();
  onChangeElsewhere(
    decks.map(({ lesson }) => lesson),
    refresh,
  );
  document.addEventListener("visibilitychange", refresh);
}
