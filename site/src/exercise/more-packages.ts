/**
 * Let `micropip.install` add a package that only another lesson has. The list of the site's
 * packages is read from the scratch page, which has them all.
 */

import { base, find, type PageData, page } from "../pages/page";
import type { Packages } from "../runtime/protocol";

let ofTheSite: Promise<Packages | null> | undefined;

/** Whether the page has just gained packages that this code names. Its workers must then be replaced. */
export async function takePackagesFor(code: string): Promise<boolean> {
  ofTheSite ??= scratchPackages().catch(() => {
    ofTheSite = undefined;
    return null; // Python then says that the package is missing.
  });
  const all = await ofTheSite;
  const words = new Set(
    code
      .toLowerCase()
      .replaceAll("_", "-")
      .match(/[\w-]+/g),
  );
  const known = namesIn(page.packages);
  if (!(all && namesIn(all).some((name) => words.has(name) && !known.includes(name)))) return false;
  page.packages = { ...all, inLab: page.packages?.inLab ?? false };
  return true;
}

/** Those that are installed, and those that are imported. */
function namesIn(packages: Packages | null): string[] {
  const wheels = (packages?.whole ?? []).map((url) => url.replace(/.*\/|\.pack$/g, ""));
  return [...wheels, ...Object.keys(packages?.needs ?? {})];
}

async function scratchPackages(): Promise<Packages | null> {
  if (page.packed) return null; // A SCORM package has no scratch page.
  const html = await (await fetch(new URL("scratch/", base))).text();
  const scratch = new DOMParser().parseFromString(html, "text/html");
  const data: PageData = JSON.parse(find(scratch, "#page-data").textContent ?? "");
  return data.packages;
}
