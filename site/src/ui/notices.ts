/** Messages to the student that belong to no one part of the page. */

import { find, findAll, say } from "../pages/page";

const QUIET_MS = 600;
const SHORTEST_MS = 5000;
const MS_PER_LETTER = 80;
const CLEARANCE_PX = 8;

const notices = find(document, "#notices");
let pending: ReturnType<typeof setTimeout> | undefined;

/** Tell screen readers. A burst of changes is announced once, when it settles. */
export function announce(text: string): void {
  clearTimeout(pending);
  pending = setTimeout(() => {
    find(document, "#announcer").textContent = text;
  }, QUIET_MS);
}

/**
 * Show a message for as long as it takes to read; or, if it is `lasting`, until dismissed.
 * One that names "Your work" should `offerWork`, because an embed has no other way to open it.
 */
export function notify(text: string, { lasting = false, offerWork = false } = {}): void {
  withdraw(text);
  const notice = document.createElement("p");
  const dismiss = document.createElement("button");
  dismiss.textContent = say("shell.dismiss");
  dismiss.onclick = () => notice.remove();
  notice.className = "notice";
  notice.append(text, ...(offerWork ? [workButton()] : []), dismiss);
  notice.classList.toggle("with-offer", offerWork);
  notices.append(notice);
  if (!lasting) expire(notice, Math.max(SHORTEST_MS, MS_PER_LETTER * text.length));
}

function workButton(): HTMLElement {
  const opener = find(document, "[data-opens=work]");
  const button = document.createElement("button");
  button.textContent = opener.textContent;
  button.className = "primary";
  button.onclick = () => opener.click();
  return button;
}

export function withdraw(text: string): void {
  for (const notice of findAll(notices, ".notice")) {
    if (notice.firstChild?.textContent === text) notice.remove();
  }
}

function expire(notice: HTMLElement, delay: number): void {
  setTimeout(() => {
    const isAttended = document.hidden || notice.matches(":hover, :focus-within");
    if (isAttended) expire(notice, delay);
    else notice.remove();
  }, delay);
}

/** Notices stand at the foot of the window, but above an editor's toolbar or a phone's dock. */
function keepClear(): void {
  if (!notices.offsetHeight) return;
  notices.style.translate = "";
  const { left, right, bottom, height } = notices.getBoundingClientRect();
  const bars = findAll(document, ".cell .toolbar, .lab :is(.panel, .pinned)")
    // Measuring what is folded away would lay it all out.
    .filter((each) => !each.closest("details:not([open])"))
    .filter((bar) => bar.matches(".toolbar") || getComputedStyle(bar).getPropertyValue("--docked"))
    .map((bar) => bar.getBoundingClientRect())
    .filter((bar) => bar.left < right && left < bar.right)
    .sort((one, other) => other.top - one.top);
  let foot = bottom;
  for (const bar of bars) {
    if (bar.top < foot && foot - height < bar.bottom) foot = bar.top - CLEARANCE_PX;
  }
  notices.style.translate = `0 ${Math.max(foot, height) - bottom}px`;
}

new ResizeObserver(keepClear).observe(notices);
addEventListener("scroll", keepClear, { passive: true });
addEventListener("resize", keepClear);
