/** What `serve` adds to a page: it reloads after a rebuild, and shows what is wrong with one. */

interface Status {
  version: string;
  problems: string[];
}

// Polled, because a browser allows only six open streams, and an author may have more tabs.
const POLL_MS = 300;
const SCROLL_KEY = `tinkerbook-preview-scroll:${location.pathname}`;
const version = new URL(import.meta.url).search.slice(1);

const panel = document.createElement("pre");
panel.id = "preview-problems";
panel.role = "alert";
panel.tabIndex = 0;
panel.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 1000; max-height: 60vh; margin: 0;
  padding: 1rem; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; color: #fff;
  background: #5c1119; font: 0.875rem / 1.5 ui-monospace, monospace;`;

function show(problems: string[]): void {
  const text = ["The last save did not build.", ...problems].join("\n\n");
  if (!problems.length) panel.remove();
  else if (!panel.isConnected || panel.textContent !== text) {
    panel.textContent = text;
    document.body.append(panel);
  }
}

async function poll(): Promise<void> {
  try {
    const status: Status = await (await fetch(new URL("status.json", import.meta.url))).json();
    if (status.version !== version) {
      // A browser's own restoring gives up when the page's text has changed enough.
      sessionStorage.setItem(SCROLL_KEY, String(scrollY));
      return location.reload();
    }
    show(status.problems);
  } catch {
    // The server has stopped. It may come back.
  }
  setTimeout(poll, POLL_MS);
}

const scrolled = sessionStorage.getItem(SCROLL_KEY);
sessionStorage.removeItem(SCROLL_KEY);
if (scrolled) scrollTo({ top: Number(scrolled), behavior: "instant" });
poll();
