/** The line that tells the student what the LMS has. */

const STEPS = 200;

const line = document.querySelector("#status") as HTMLElement;

export function tell(text: string, { isTrouble = false } = {}): void {
  // Writing the same words again would have them read out again.
  if (line.textContent !== text) line.textContent = text;
  line.toggleAttribute("data-trouble", isTrouble);
}

/** An LMS's frame can be taller than the screen, so keep the line at the foot of what shows. */
export function keepStatusInSight(): void {
  const threshold = Array.from({ length: STEPS + 1 }, (_, step) => step / STEPS);
  const lift = (entries: IntersectionObserverEntry[]) => {
    for (const { boundingClientRect: all, intersectionRect: shown } of entries) {
      const hidden = shown.height ? all.bottom - shown.bottom : 0;
      // Up to one more step can go out of sight before the next call.
      line.style.bottom = `${hidden < 1 ? 0 : hidden + all.height / STEPS}px`;
    }
  };
  new IntersectionObserver(lift, { threshold }).observe(document.documentElement);
}
