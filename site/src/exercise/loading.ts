/** A lesson's packages load while the student reads, and each editor shows how far they are. */

import { findAll, say } from "../pages/page";
import { startRunner } from "./runner";

// The rest of the wait is for the last imports.
const DOWNLOAD_SHARE = 0.9;

/** A failure here is met again, and reported, when the student presses Run. */
export async function loadPackages(): Promise<void> {
  const { dataset } = document.documentElement;
  const statuses = findAll(document, ".run-status");
  const bars = statuses.map((status) => {
    const bar = document.createElement("progress");
    bar.setAttribute("aria-label", say("packages.loading"));
    status.after(bar);
    status.dataset.loading = say("packages.loading");
    return bar;
  });
  dataset.packages = "loading";
  dataset.packages = await startRunner((fraction) => {
    for (const bar of bars) bar.value = fraction * DOWNLOAD_SHARE;
  }).then(
    () => "ready",
    () => "failed",
  );
  for (const bar of bars) bar.remove();
  for (const status of statuses) delete status.dataset.loading;
}
