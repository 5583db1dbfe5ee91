/** Set up embedding, presenting and sharing. Their code is fetched only when it is used. */

import { find, findAll, page } from "../pages/page";
import { notify } from "../ui/notices";
import { showAlone } from "./alone";
import { togglePresenting } from "./present";

function isInAnotherSite(): boolean {
  try {
    return top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

function embed(id: string): HTMLElement | undefined {
  const part = findAll(document, "[data-lab], [data-exercise], [data-snippet]").find(
    ({ dataset }) => [dataset.lab, dataset.exercise, dataset.snippet].includes(id),
  );
  if (part) showAlone(part);
  else notify(find(document, "#framed").dataset.missing ?? "", { lasting: true });
  return part;
}

export function mountClassroom(): void {
  const asked = new URLSearchParams(location.search);
  const id = asked.get("embed");
  const part = id === null ? undefined : embed(id);
  if (!page.packed && isInAnotherSite()) {
    find(document, "#framed").hidden = false;
    import("./framed").then(({ offerOwnTab }) => offerOwnTab(part?.id ? `#${part.id}` : ""));
  }
  if (asked.has("from-frame")) import("./framed").then((framed) => framed.takeWorkFromFrame());
  for (const lab of findAll(document, "[data-lab]")) {
    find(lab, "[data-presents]").onclick = () => togglePresenting(lab);
  }
}
