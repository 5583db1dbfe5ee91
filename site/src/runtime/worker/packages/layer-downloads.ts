/** The layers of a lesson's packages are fetched in order, so that the first can be used soonest. */

import { download, snapshotName } from "../../downloads";
import type { RuntimeFile, Start } from "../../protocol";
import type { Bytes } from "../pack";
import type { Progress } from "../progress";

// The next layer is asked for this many bytes before the end of the last, so the line never idles.
const HEAD_START = 200_000;

/** How many layers this snapshot holds. */
export function layersIn(snapshot: string | undefined, { runtime, packages }: Start): number {
  return snapshot && snapshot !== snapshotName(runtime) ? (packages?.shared ?? 0) : 0;
}

/** All that a start from `snapshot` needs, by address. */
export function downloadLayers(
  start: Start,
  snapshot: string | undefined,
  progress: Progress,
  after: Promise<unknown> = Promise.resolve(),
): Map<string, Promise<Bytes>> {
  const downloads = new Map<string, Promise<Bytes>>();
  let turn = after;
  for (const [place, { kept, code }] of start.packages?.layers.entries() ?? []) {
    const files: RuntimeFile[] = place < layersIn(snapshot, start) ? [kept] : [kept, code];
    let left = files.reduce((total, file) => total + file.size, 0);
    progress.expect(left);
    const ownTurn = turn;
    turn = new Promise<unknown>((startNext) => {
      const count = (bytes: number) => {
        progress.add(bytes);
        left -= bytes;
        if (left < HEAD_START) startNext(undefined);
      };
      for (const { url } of files) {
        const bytes = ownTurn.then(() => download(new URL(url, start.base), count));
        bytes.catch(startNext);
        downloads.set(url, bytes);
      }
    });
  }
  return downloads;
}
