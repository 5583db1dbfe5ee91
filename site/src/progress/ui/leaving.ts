/** Protect unsaved work: open links in a new tab, and ask before the page closes. */

import { page } from "../../pages/page";
import { hasWork } from "../store/format";
import { saved } from "../store/lesson-work";

const isAtStake = () => saved.isUnsaved() && hasWork(saved.read());

function openElsewhere({ target }: MouseEvent): void {
  const link = (target as Element).closest<HTMLAnchorElement>("a[href]:not([download])");
  if (!link || link.target) return;
  const staysHere =
    link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0];
  // An embed has no way back, so its links never leave it.
  const isEmbed = new URLSearchParams(location.search).has("embed");
  if (!staysHere && (isEmbed || isAtStake())) link.target = "_blank";
}

function askFirst(event: BeforeUnloadEvent): void {
  if (!isAtStake()) return;
  event.preventDefault();
  event.returnValue = true; // Chrome before 119 asks only if this is set.
}

export function guardUnsavedWork(): void {
  // In a new tab, a packed page would be outside its player.
  if (!page.packed) addEventListener("click", openElsewhere, { capture: true });
  addEventListener("beforeunload", askFirst);
}
