/** Stop a scrolling swipe from moving a slider, as browsers do as soon as a finger lands on one. */

const SLOP_PX = 6;

interface Gesture {
  slider: HTMLInputElement;
  down: PointerEvent;
  before: string;
  /** Where the browser would have put the slider. */
  heldBack?: string;
  means?: "slide" | "scroll";
}

/** Hold a touched slider still until the finger moves along it, or lifts as a tap. */
export function letSwipesScroll(form: HTMLFormElement): void {
  let gesture: Gesture | undefined;
  // These run before the slider's own handling, and before the lab hears of it.
  const first = { capture: true, passive: true };

  const begin = (down: PointerEvent) => {
    const slider = down.target as HTMLInputElement;
    const isTouched = down.pointerType === "touch" && slider.type === "range";
    gesture = isTouched ? { slider, down, before: slider.value } : undefined;
  };
  const move = ({ changedTouches: [touch] }: TouchEvent) => {
    if (!gesture || !touch) return;
    const along = Math.abs(touch.clientX - gesture.down.clientX);
    const across = Math.abs(touch.clientY - gesture.down.clientY);
    if (Math.max(along, across) < SLOP_PX) return;
    gesture.means ??= along > across ? "slide" : "scroll";
    if (gesture.means === "slide") release(gesture);
  };
  const holdBack = (event: Event) => {
    if (event.target !== gesture?.slider || gesture.means === "slide") return;
    gesture.heldBack = gesture.slider.value;
    gesture.slider.value = gesture.before;
    event.stopPropagation();
  };
  const takenForScroll = () => {
    if (gesture) gesture.means ??= "scroll";
  };
  const end = ({ type }: TouchEvent) => {
    const ended = gesture;
    gesture = undefined;
    if (ended && !ended.means && type === "touchend") release(ended);
  };

  form.addEventListener("pointerdown", begin, first);
  form.addEventListener("touchmove", move, first);
  form.addEventListener("input", holdBack, first);
  form.addEventListener("pointercancel", takenForScroll, first);
  form.addEventListener("touchend", end, first);
  form.addEventListener("touchcancel", end, first);
}

function release(gesture: Gesture): void {
  if (gesture.heldBack === undefined) return;
  gesture.slider.value = gesture.heldBack;
  gesture.heldBack = undefined;
  gesture.slider.dispatchEvent(new Event("input", { bubbles: true }));
}
