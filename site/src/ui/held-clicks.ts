/**
 * Hold back early clicks, since labs, questions and editors listen only once saved work is read.
 */

/** Keep presses of their buttons back until `listening` has resolved, and then make them. */
export async function holdClicks(listening: Promise<void>): Promise<void> {
  const held: HTMLElement[] = [];
  const hold = (event: Event) => {
    const button = (event.target as Element).closest<HTMLElement>("form button, [data-action=run]");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    held.push(button);
  };
  addEventListener("click", hold, { capture: true });
  await listening;
  removeEventListener("click", hold, { capture: true });
  for (const button of held) button.click();
}
