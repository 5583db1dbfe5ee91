/** Offer to download a copy of the work, when the browser has not promised to keep its storage. */

import { find } from "../../pages/page";
import { notify } from "../../ui/notices";

export async function offerCopy(): Promise<void> {
  if (await navigator.storage?.persisted?.().catch(() => false)) return;
  // These are fetched first, because a download must follow its tap at once.
  const exporting = await import("../transfer/export").catch(() => undefined);
  if (!exporting) return;
  const outline = await exporting.fetchOutline();
  const offer = find<HTMLTemplateElement>(document, "#copy-offer").content;
  const notice = find(offer.cloneNode(true) as DocumentFragment, ".notice");
  find(notice, "[data-closes]").onclick = () => notice.remove();
  find(notice, ".primary").onclick = async () => {
    notice.remove();
    if (top === self) notify((await exporting.download(outline)).message);
    else {
      // In a frame, open the dialog, which can copy the work as text if downloads are forbidden.
      find(document, "[data-opens=work]").click();
    }
  };
  find(document, "#notices").append(notice);
}
