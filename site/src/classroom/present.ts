/** A lab on a projector: laid out for a small window, and then magnified to fill the screen. */

import { find } from "../pages/page";
import { fitsAtEase, showAlone } from "./alone";

const SMALL_WINDOW = { width: 960, height: 540 };
/** A lab with much to show is magnified less, by the first of these shares at which all fits. */
const SHARES = [1, 0.9, 0.8, 0.7, 0.6];

const root = document.documentElement;
let leave: (() => void) | undefined;

function magnify(lab: HTMLElement): void {
  const zoom = Math.min(innerWidth / SMALL_WINDOW.width, innerHeight / SMALL_WINDOW.height);
  for (const share of SHARES) {
    root.style.setProperty("--magnified", String(Math.max(share * zoom, 1)));
    if (fitsAtEase(find(lab, ".view"))) return;
  }
}

export function togglePresenting(lab: HTMLElement): void {
  if (leave) {
    leave();
    return;
  }
  const button = find(lab, "[data-presents]");
  const wasAlone = "alone" in lab.dataset;
  const bringBack = wasAlone ? undefined : showAlone(lab);
  const listening = new AbortController();
  const { signal } = listening;
  leave = () => {
    leave = undefined;
    listening.abort();
    delete root.dataset.presenting;
    button.ariaPressed = "false";
    bringBack?.();
    if (document.fullscreenElement) void document.exitFullscreen();
    lab.scrollIntoView({ behavior: "instant" });
  };
  root.dataset.presenting = "";
  button.ariaPressed = "true";
  magnify(lab);
  addEventListener("resize", () => magnify(lab), { signal });
  lab.addEventListener("outgrown", () => magnify(lab), { signal });
  const onEscape = ({ key }: KeyboardEvent) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) leave?.();
  };
  addEventListener("keydown", onEscape, { signal });
  addEventListener("fullscreenchange", () => document.fullscreenElement || leave?.(), { signal });
  // An iPhone and some frames allow no full screen, and then the lab fills the window.
  root.requestFullscreen?.().catch(() => {});
}
