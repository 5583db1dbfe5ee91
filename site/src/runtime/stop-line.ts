/**
 * The stop line: how a busy worker hears Stop. It reads no messages, and shared memory needs
 * headers that GitHub Pages cannot send. But it can check synchronously whether its frame has
 * revoked a blob's address, so Stop revokes one.
 */

export interface StopLine {
  address: string;
  /** A blob that Stop never revokes. If it can't be read either, blobs are just blocked. */
  control: string;
}

const LISTEN_EVERY_MS = 50;

/** The worker's end: a function that says if the line is cut, and is cheap to call all the time. */
export function listenTo(line: StopLine, onListen: () => void): () => boolean {
  let listenedAt = performance.now();
  return () => {
    if (performance.now() - listenedAt < LISTEN_EVERY_MS) return false;
    onListen();
    const isCut = !canRead(line.address) && canRead(line.control);
    listenedAt = performance.now();
    return isCut;
  };
}

function canRead(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}
