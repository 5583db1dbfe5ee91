/** A lesson's questions, fetched when one of them is to be asked. */

import { base, find, findAll } from "../pages/page";
import type { Card, Source } from "./schedule";

/** `author/site/review.py` makes these. */
export interface Deck extends Source {
  title: string;
  /** The address of each question's HTML, by id, once for each of its draws. */
  file: string;
}

const fetched = new Map<string, Record<string, string[]>>();

async function questionsOf({ file }: Deck): Promise<Record<string, string[]>> {
  const questions = fetched.get(file) ?? (await (await fetch(new URL(file, base))).json());
  fetched.set(file, questions);
  return questions;
}

export const addressOf = ({ lesson }: Deck) => new URL(`${lesson}/`, base).href;

/** The question's next draw. Rejects if it can't be fetched. */
export async function formOf({ source, question, asked }: Card<Deck>): Promise<HTMLFormElement> {
  const draws = (await questionsOf(source))[question] ?? [];
  const template = document.createElement("template");
  template.innerHTML = draws[asked % draws.length] ?? "";
  rebase(template.content, addressOf(source));
  return find(template.content, "form");
}

/** Links and images were written for the lesson's own page. */
function rebase(root: ParentNode, address: string): void {
  for (const element of findAll(root, "a[href], img[src]")) {
    const name = element.matches("a") ? "href" : "src";
    element.setAttribute(name, new URL(element.getAttribute(name) ?? "", address).href);
  }
  for (const inner of findAll<HTMLTemplateElement>(root, "template"))
    rebase(inner.content, address);
}
