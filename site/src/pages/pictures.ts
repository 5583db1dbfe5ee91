/** The home page fetches each card's picture as it nears the screen, into a box of fixed shape. */

import { base, findAll } from "./page";

async function draw(plate: HTMLElement): Promise<void> {
  const response = await fetch(new URL(plate.dataset.picture ?? "", base)).catch(() => undefined);
  // Without its picture, a card keeps the lesson's number.
  if (response?.ok) plate.innerHTML = await response.text();
}

export function mountPictures(): void {
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        void draw(target as HTMLElement);
      }
    },
    { rootMargin: "50%" },
  );
  for (const plate of findAll(document, "[data-picture]")) watcher.observe(plate);
}
