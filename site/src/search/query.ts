/**
 * Turn what a student types into Pagefind queries, allowing for spellings, and rank the results.
 */

export interface Section {
  title: string;
  url: string;
  /** Escaped text, with <mark> around the matches. */
  excerpt: string;
  locations: number[];
}

export interface Lesson {
  url: string;
  /** The glossary has no code. `subjects` lists a lesson's aliases and the terms that it defines. */
  meta: { title: string; code?: string; subjects?: string };
  content: string;
  locations: number[];
  sub_results: Section[];
}

interface Hit {
  id: string;
  score: number;
  data(): Promise<Lesson>;
}

export interface Pagefind {
  search(query: string): Promise<{ results: Hit[] }>;
}

const MOST_QUERIES = 8;

/** American spellings become British, and the reverse. A form that no lesson has is dropped. */
const RESPELLINGS: [RegExp, string][] = [
  [/(?<=\w{3})or(?!.*or)/, "our"],
  [/(?<=\w{3})our/, "or"],
  [/(?<=\w\w[iy])z(?=[aei]|$)/, "s"],
  [/(?<=\w\w[iy])s(?=[aei]|$)/, "z"],
  [/(?<=\w\w[tb])er(ed|ing|s)?$/, "re"],
  [/(?<=\w\w[tb])r(e|ed|ing|es)$/, "er"],
  [/(?<=\w\w)ense/, "ence"],
  [/(?<=\w\w)ence/, "ense"],
  [/^gray/, "grey"],
  [/^grey/, "gray"],
  [/^artifact/, "artefact"],
  [/^artefact/, "artifact"],
  [/^skeptic/, "sceptic"],
  [/^sceptic/, "skeptic"],
];

function spellingsOf(word: string): string[] {
  const rules = document.documentElement.lang.startsWith("en") ? RESPELLINGS : [];
  // A formula's power is indexed as it is printed, so R2 and R^2 must become R².
  const raised = word.replace(/(?<=^\p{L})\^?(\d)$/u, (_, digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(digit));
  return [...new Set([word, raised, ...rules.map(([from, to]) => word.replace(from, to))])];
}

function letters(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * Whether a lesson has a form of the word, or a longer word that starts with it. Pagefind would
 * otherwise shorten the word until something matched, and find the letter x for "xgboost".
 */
async function occurs(index: Pagefind, word: string): Promise<boolean> {
  if ((await index.search(`"${word}"`)).results.length) return true;
  const lesson = await (await index.search(word)).results[0]?.data();
  return lesson !== undefined && letters(matchedIn(lesson)).includes(letters(word));
}

function matchedIn({ content, locations }: Lesson): string {
  const words = content.split(/\s+/);
  return locations.map((place) => words[place]).join("");
}

/** Each query that joins one form of every word. There is none if some word is absent. */
async function queriesFor(index: Pagefind, words: string[]): Promise<string[]> {
  let queries = [""];
  for (const word of words.filter(letters)) {
    let forms: string[] = [];
    for (const form of spellingsOf(word)) if (await occurs(index, form)) forms.push(form);
    const parts = word.split(/[-‐–—_/]/);
    if (!forms.length && parts.length > 1) forms = await queriesFor(index, parts);
    queries = queries.flatMap((start) => forms.map((form) => `${start} ${form}`.trim()));
    queries = queries.slice(0, MOST_QUERIES);
  }
  return queries.filter(Boolean);
}

/** Every lesson that has all the words, best first. Quotes around them ask for that phrase. */
export async function lessonsWith(index: Pagefind, typed: string): Promise<Lesson[]> {
  const quote = /^["“].+["”]$/.test(typed) ? '"' : "";
  const words = typed.toLowerCase().split(/[\s"“”]+/);
  const hits: Hit[] = [];
  // A lesson's label is one word, even if it is typed as "ML 3.4".
  const asLabel = /^\p{L}+\s+\d/u.test(typed) ? await queriesFor(index, [words.join("")]) : [];
  for (const query of asLabel.length ? asLabel : await queriesFor(index, words)) {
    hits.push(...(await index.search(quote + query + quote)).results);
  }
  hits.sort((a, b) => b.score - a.score);
  const best = hits.filter((hit, place) => hits.findIndex(({ id }) => id === hit.id) === place);
  const found = await Promise.all(best.map((hit) => hit.data()));
  const byLabel = ({ meta: a }: Lesson, { meta: b }: Lesson) =>
    (a.code ?? "").localeCompare(b.code ?? "", "en", { numeric: true });
  return found.sort(
    (a, b) => rank(a, typed) - rank(b, typed) || (hasLabel(a, typed) ? byLabel(a, b) : 0),
  );
}

/** Pages that the words name come before those that only mention them. */
function rank(lesson: Lesson, typed: string): number {
  const { meta, sub_results } = lesson;
  const reasons = [
    hasLabel(lesson, typed),
    !meta.code && sub_results.some((entry) => isNamed(entry.title, typed)),
    isNamed(meta.title, typed),
    isNamed(meta.subjects ?? "", typed),
    hasEveryWord(meta.title, typed),
    Boolean(meta.code),
    true,
  ];
  return reasons.indexOf(true);
}

/** Whether the words are the lesson's label, such as ML3.4, or its chapter's. */
export function hasLabel({ meta: { code } }: Lesson, typed: string): boolean {
  const labels = code ? [code, code.replace(/\.[^.]*$/, "")] : [];
  // With its dot gone, ML1.1 would read as the chapter ML11.
  const tidy = (label: string) =>
    label
      .split(/(?<=\d)[-. ](?=\w)/)
      .map(letters)
      .join(".");
  return labels.some((label) => tidy(label) === tidy(typed));
}

const singular = (words: string) => letters(words).replace(/s$/, "");

function hasEveryWord(title: string, typed: string): boolean {
  const wordsOf = (text: string) =>
    text
      .toLowerCase()
      .split(/[\s-]+/)
      .filter(letters);
  const own = wordsOf(title).map(singular);
  return wordsOf(typed).every((word) => spellingsOf(word).some((w) => own.includes(singular(w))));
}

/** Whether the words are one of some names, each of which may end in a sense: "Range (of a list)". */
export function isNamed(names: string, typed: string): boolean {
  const forms = spellingsOf(typed.toLowerCase()).map(singular);
  return names.split(" · ").some((name) => forms.includes(singular(name.replace(/ \(.*/, ""))));
}
