/** "Copy link": a lab's state in the address's fragment. */

import { say } from "../pages/page";
import { notify } from "../ui/notices";

export const MAX_LINK_LENGTH = 20_000;

export function linkTo(lab: string, state: object): URL {
  const link = new URL(location.pathname, location.origin);
  link.hash = new URLSearchParams({ lab, state: JSON.stringify(state) }).toString();
  return link;
}

export async function copyLink(lab: string, state: object): Promise<void> {
  const link = linkTo(lab, state);
  if (link.hash.length > MAX_LINK_LENGTH) {
    notify(say("shell.too_large_for_link"), { lasting: true });
    return;
  }
  try {
    await navigator.clipboard.writeText(link.href);
    notify(say("shell.link_copied"));
  } catch {
    notify(say("shell.copy_this_link", { link: link.href }), { lasting: true });
  }
}

/** The lab that the address names, if it names one. An unreadable state comes back as null. */
export function linkedState(): { lab: string; state: unknown } | undefined {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const lab = parameters.get("lab");
  if (lab === null) return undefined;
  try {
    const tooLong = location.hash.length > MAX_LINK_LENGTH;
    return { lab, state: tooLong ? null : JSON.parse(parameters.get("state") ?? "") };
  } catch {
    return { lab, state: null };
  }
}

export function forgetLink(): void {
  if (linkedState()) history.replaceState(null, "", location.pathname + location.search);
}
