/** The Share dialog: a link and its QR code, the mark-up for a frame, and a lab's figures. */

import { renderSVG } from "uqr";
import { linkTo, MAX_LINK_LENGTH } from "../lab/links";
import { find, findAll } from "../pages/page";
import { saveFile } from "../ui/saving";
import { linkToCode } from "./code-links";
import { figureAsSvg, pngFile, svgFile } from "./plot-file";

// A QR code for a longer link is too dense to read from the back of a room.
const LONGEST_IN_CODE = 600;

const dialog = find<HTMLDialogElement>(document, "#share-dialog");

function frameFor(id: string): string {
  const frame = document.createElement("iframe");
  frame.src = new URL(`?${new URLSearchParams({ embed: id })}`, location.href).href;
  frame.title = find(document, "h1").textContent;
  Object.assign(frame, { width: "100%", height: "640", allow: "fullscreen; clipboard-write" });
  return frame.outerHTML;
}

function savingRow(figure: HTMLElement, name: string): Node {
  const row = find<HTMLTemplateElement>(dialog, "template").content.cloneNode(true) as Element;
  const label = figure.querySelector("figcaption, :scope > p")?.textContent;
  find(row, "span").append(label ? `: ${label}` : ` ${name.split("-").at(-1)}`);
  for (const [kind, asFile] of Object.entries({ svg: svgFile, png: pngFile })) {
    find(row, `[value=${kind}]`).onclick = async () =>
      saveFile(await asFile(await figureAsSvg(figure)), `${name}.${kind}`);
  }
  return row;
}

/** Show a QR code for `whole`, or for `plain` if that link is too long. */
function showCode(whole: URL, plain: URL): void {
  const fits = whole.href.length <= LONGEST_IN_CODE;
  const code = find<HTMLAnchorElement>(dialog, ".qr");
  code.href = (fits ? whole : plain).href;
  code.innerHTML = renderSVG(code.href, { ecc: "L", border: 4 });
  find(dialog, ".without-state").hidden = fits;
}

function open(kind: "lab" | "exercise", id: string): void {
  for (const part of findAll(dialog, "[data-for]")) part.hidden = part.dataset.for !== kind;
  find<HTMLTextAreaElement>(dialog, ".frame-code textarea").value = frameFor(id);
  dialog.showModal();
}

export function share(form: HTMLElement, state: object): void {
  const lab = form.dataset.lab ?? "";
  showCode(linkTo(lab, state), new URL(`${location.pathname}#${form.id}`, location.href));
  const name = `${location.pathname.split("/").at(-2)}-${lab}`;
  const figures = findAll(form, ".plot, .gallery");
  const rows = figures.map((figure, at) => savingRow(figure, `${name}-${at + 1}`));
  find(dialog, ".plot-files").replaceChildren(...rows);
  open("lab", lab);
}

/** The link carries the student's code only if they ask, since it may be the answer. */
export function shareExercise(id: string, code: string): void {
  const withCode = find<HTMLInputElement>(dialog, "[type=checkbox]");
  const written = find<HTMLInputElement>(dialog, ".exercise-link input");
  const copy = find(dialog, ".exercise-link button");
  const [plain, whole] = [linkToCode(id), linkToCode(id, code)];
  const draw = () => {
    const link = withCode.checked ? whole : plain;
    showCode(link, plain);
    written.value = link.href;
    copy.textContent = copy.dataset.copy ?? "";
  };
  withCode.checked = false;
  withCode.disabled = whole.hash.length > MAX_LINK_LENGTH;
  find(dialog, ".too-long").hidden = !withCode.disabled;
  withCode.onchange = draw;
  copy.onclick = () => {
    // The link is selected too, for browsers that refuse the clipboard.
    written.select();
    const saySo = () => copy.replaceChildren(copy.dataset.copied ?? "");
    navigator.clipboard?.writeText(written.value).then(saySo, () => {});
  };
  draw();
  open("exercise", id);
}
