/**
 * A lesson's page, with a head start for Python. The script that starts it (see early.ts) is sent at
 * once from the kept copy, so Python loads during the round trip that fetches the page itself.
 */

const STARTER = /<script data-start=.*?<\/script>/s;

/** Addresses that turned out to redirect, which a page that has begun can no longer do. */
const redirected = new Set<string>();

export async function withHeadStart(
  url: URL,
  kept: Response | undefined,
  page: Promise<Response>,
): Promise<Response> {
  const starter = kept && !redirected.has(url.href) && STARTER.exec(await kept.text())?.[0];
  if (!kept || !starter) return page;
  const rest = page.then((response) => {
    if (response.type !== "opaqueredirect") return response;
    redirected.add(url.href);
    return new Response("<script>location.reload()</script>");
  });
  const body = new ReadableStream({
    async start(stream) {
      stream.enqueue(new TextEncoder().encode(`<!doctype html>${starter}`));
      stream.enqueue(new Uint8Array(await (await rest).arrayBuffer()));
      stream.close();
    },
  });
  const headers = new Headers(kept.headers);
  headers.delete("Content-Length");
  headers.delete("Content-Encoding");
  headers.set("Content-Type", "text/html; charset=utf-8");
  return new Response(body, { headers });
}
