/** The search dialog, over the index that Pagefind made of the lessons' prose. */

import { base, find, findAll, page, say } from "../page";

interface Section {
  title: string;
  url: string;
  /** Escaped text, with <mark> around the matches. */
  excerpt: string;
  locations: number[];
}

interface Lesson {
  meta: { title: string };
  sub_results: Section[];
}

interface Pagefind {
  options(options: object): Promise<void>;
  search(query: string): Promise<{ results: { data(): Promise<Lesson> }[] }>;
}

const MOST_LESSONS = 8;
const MOST_SECTIONS = 3;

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

function resultOf({ meta, sub_results }: Lesson): HTMLElement {
  const best = sub_results.toSorted((a, b) => b.locations.length - a.locations.length);
  const links = best.slice(0, MOST_SECTIONS).map((section) => {
    const heading = section.title === meta.title ? [] : [element("strong", section.title)];
    const link = element("a", ...heading, excerptOf(section));
    link.setAttribute("href", section.url);
    return link;
  });
  return element("li", element("h3", meta.title), ...links);
}

async function search(): Promise<void> {
  const query = input.value.trim();
  let [message, lessons] = ["", [] as Lesson[]];
  try {
    const { results } = await (await pagefind()).search(query);
    lessons = await Promise.all(results.slice(0, MOST_LESSONS).map((result) => result.data()));
    message = say(results.length ? "search.found" : "search.none", {
      count: results.length,
      query,
    });
  } catch {
    message = say("progress.not_loaded");
  }
  if (query !== input.value.trim()) return;
  status.textContent = query && message;
  list.replaceChildren(...lessons.map(resultOf));
}

input.oninput = search;

// A link to a section of this page doesn't leave it.
list.addEventListener("click", ({ target }) => (target as Element).closest("a") && dialog.close());

dialog.onkeydown = (event) => {
  const stops = [input, ...findAll(list, "a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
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
