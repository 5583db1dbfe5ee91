/** The number of questions that are due, on the home page's link to the Review page. */

import { find, findAll, say } from "../pages/page";
import { onChangeElsewhere } from "../progress/store/records";
import { cardsOf, isDue } from "./schedule";

export function mountDue(): void {
  const badge = document.querySelector<HTMLElement>("#review-link span");
  if (!badge) return;
  const sources = findAll(document, "a[data-lesson]").map((link) => ({
    lesson: link.dataset.lesson ?? "",
    required: JSON.parse(find(link, ".meter").dataset.required ?? ""),
  }));
  const count = async () => {
    const due = (await cardsOf(sources, Date.now())).filter(isDue).length;
    badge.dataset.due = String(due);
    badge.textContent = due ? say("review.due", { count: due }) : "";
  };
  void count();
  onChangeElsewhere(
    sources.map(({ lesson }) => lesson),
    count,
  );
  // A tab may be left open overnight, or come back from the back-forward cache.
  document.addEventListener("visibilitychange", count);
}
