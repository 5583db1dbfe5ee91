/** The search dialog, over the index that Pagefind made of the lessons' prose. */

import { base, find, findAll, page, say } from "../pages/page";
import { hasLabel, isNamed, type Lesson, lessonsWith, type Pagefind, type Section } from "./query";
import { unfold } from "./unfold";

const OPEN_SECTIONS = 3;

const dialog = find<HTMLDialogElement>(document, "#search-dialog");
const input = find<HTMLInputElement>(dialog, "input");
const status = find(dialog, "[role=status]");
const list = find(dialog, ".search-results");

let loading: Promise<Pagefind> | undefined;

function pagefind(): Promise<Pagefind> {
  loading ??= import(new URL(page.assets.search ?? "", base).href).then(async (module) => {
    await module.options({ baseUrl: base.pathname, excerptLength: 22, noWorker: true });
    return module;
  });
  return loading;
}

function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

/** Only the text and its marks are taken from the excerpt. */
function excerptOf({ excerpt }: Section): HTMLElement {
  const { childNodes } = new DOMParser().parseFromString(excerpt, "text/html").body;
  const pieces = [...childNodes].map(({ nodeName, textContent }) =>
    nodeName === "MARK" ? element("mark", textContent ?? "") : (textContent ?? ""),
  );
  return element("span", ...pieces);
}

function resultOf(lesson: Lesson, query: string): HTMLElement {
  const { meta, sub_results, url } = lesson;
  const weight = (section: Section) =>
    !meta.code && isNamed(section.title, query)
      ? Number.MAX_SAFE_INTEGER
      : section.locations.length;
  const best = sub_results.toSorted((a, b) => weight(b) - weight(a));
  const links = best.map((section) => {
    const heading = section.title === meta.title ? [] : [element("strong", section.title)];
    const link = element("a", ...heading, excerptOf(section));
    link.setAttribute("href", section.url);
    return link;
  });
  const rest = links.splice(OPEN_SECTIONS);
  const more = element("summary", say("search.more", { count: rest.length }));
  if (rest.length) links.push(element("details", more, ...rest));
  const code = Object.assign(element("p", meta.code ?? ""), { className: "eyebrow" });
  const title = element("a", meta.title);
  title.setAttribute("href", url);
  // The arrow keys and Enter go to the sections, unless it is the lesson itself that was asked for.
  title.classList.toggle("asked-for", hasLabel(lesson, query) || isNamed(meta.title, query));
  return element("li", code, element("h3", title), ...links);
}

async function search(): Promise<void> {
  const query = input.value.trim();
  let [message, lessons] = ["", [] as Lesson[]];
  try {
    lessons = await lessonsWith(await pagefind(), query);
    message = say(lessons.length ? "search.found" : "search.none", {
      count: lessons.filter(({ meta }) => meta.code).length,
      query,
    });
  } catch {
    message = say("progress.not_loaded");
  }
  if (query !== input.value.trim()) return;
  status.textContent = query && message;
  list.replaceChildren(...lessons.map((lesson) => resultOf(lesson, query)));
}

input.oninput = search;

// A link to a section of this page doesn't leave it.
list.addEventListener("click", ({ target }) => {
  const link = (target as Element).closest("a");
  if (!link) return;
  dialog.close();
  if (link.pathname === location.pathname) unfold(link.hash);
});

/** The focus may be on a title, which is not always a stop itself. */
function nextStop(stops: HTMLElement[], from: HTMLElement, step: number): HTMLElement | undefined {
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  return stops.filter((stop) => from.compareDocumentPosition(stop) & side).at(step > 0 ? 0 : -1);
}

dialog.onkeydown = (event) => {
  const stops = [input, ...findAll(list, ".asked-for, li > a, summary, [open] > a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) nextStop(stops, event.target as HTMLElement, step)?.focus();
  else if (event.key === "Enter" && event.target === input) stops[1]?.click();
  // In a search box, the first Escape would only clear the text.
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
};

export function opened(): void {
  input.select();
  void search();
}
