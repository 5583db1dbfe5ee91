/** A drawing pad's pen. Python does the inking: see on_demand/controls/drawing_pad.py. */

import { find } from "../pages/page";
import { announce } from "../ui/notices";
import { WAYS } from "./crowds";
import type { LabEvent } from "./protocol";

/** In the pad's pixels, with whole numbers at their centres. */
type Place = [x: number, y: number];

const PLACES_PER_PIXEL = 4;

export function listenToPad(control: HTMLElement, send: (event: LabEvent) => void): void {
  const pad = find(control, ".pad");
  const size = Number(pad.dataset.size);
  let cursor: Place = [0, 0];
  let pen: Place | undefined;

  const inkTo = (to: Place, from = pen ?? to) => {
    pen = to;
    send({ type: "stroke", name: control.dataset.control, to: [[...from, ...to]] });
  };
  const placeOf = ({ clientX, clientY }: PointerEvent): Place => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    const snap = (share: number) =>
      Math.round((share * size - 0.5) * PLACES_PER_PIXEL) / PLACES_PER_PIXEL;
    return [snap((clientX - left) / width), snap((clientY - top) / height)];
  };

  pad.onpointerdown = (down) => {
    if (down.button || !down.isPrimary || pad.matches(":disabled")) return;
    pad.setPointerCapture(down.pointerId);
    inkTo(placeOf(down), placeOf(down));
  };
  pad.onpointermove = (move) => {
    if (!move.isPrimary || !pad.hasPointerCapture(move.pointerId)) return;
    const to = placeOf(move);
    if (String(to) !== String(pen)) inkTo(to);
  };

  pad.onkeydown = (event) => {
    const way = WAYS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!way && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const from = cursor;
    if (!way) return inkTo(cursor, event.shiftKey ? pen : cursor);
    const within = (place: number) => Math.min(Math.max(place, 0), size - 1);
    const [x, y] = [within(from[0] + way[0]), within(from[1] + way[1])];
    cursor = [x, y];
    pad.style.setProperty("--x", String(x));
    pad.style.setProperty("--y", String(y));
    if (event.shiftKey) inkTo(cursor, from);
    else announce(pad.dataset.place?.replace("{row}", `${y}`).replace("{column}", `${x}`) ?? "");
  };
}
