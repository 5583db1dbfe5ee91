// What phone.py measures inside the page.

/** A longer table can only fill the view, which has less than a third of what a keyboard leaves. */
const TABLE_SHARE = 0.3;
/** Less empty space than this would not hold a control or a row of readouts. */
const ROW_PX = 48;

const all = (root, selector) => [...root.querySelectorAll(selector)];
const shown = (element) => element.getClientRects().length > 0;
const box = (element) => element.getBoundingClientRect();
const words = (element) => element.textContent.trim().replace(/\s+/g, " ").toLowerCase();
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** Whether part of it is off the screen, scrolled out of its list, or under the kept readouts. */
function hidden(element) {
  const { top, bottom, height } = box(element);
  const scroller = element.parentElement.closest(".view, .controls");
  const cover = scroller?.querySelector("[data-kept]");
  const tops = [top, 0];
  const bottoms = [bottom, visualViewport.height];
  if (scroller) {
    tops.push(box(scroller).top);
    bottoms.push(box(scroller).bottom);
  }
  if (cover && !cover.contains(element)) bottoms.push(box(cover).top);
  const seen = Math.min(...bottoms) - Math.max(...tops);
  const share = TABLE_SHARE * visualViewport.height;
  const wanted = element.matches(".table") ? Math.min(height, share) : height;
  return !height || wanted - seen > 1.5;
}

function clashes(frame) {
  const labels = all(frame, "text.label, .x-ticks text");
  const boxes = labels.map(box);
  return boxes.flatMap((a, i) =>
    boxes.slice(0, i).flatMap((b, j) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // A text's box has room above and below the letters, which may overlap.
      const covers = across > 3 && down > 0.45 * a.height;
      return covers ? [`"${labels[i].textContent}" covers "${labels[j].textContent}"`] : [];
    }),
  );
}

/** Of the task, a figure and the control. */
function outOfSight(form, control) {
  const [task, view] = [".pinned", ".view"].map((part) => form.querySelector(part));
  const figures = all(view, ".frame, .table");
  const faults = [];
  if (task && hidden(task)) faults.push("the task is out of sight");
  if (figures.length && figures.every(hidden)) faults.push("no plot or table is in sight");
  if (view.scrollWidth > view.clientWidth + 1) faults.push("the view is too wide");
  if (control && hidden(control)) faults.push("the control is out of sight");
  return faults;
}

function look(form, control) {
  return [...outOfSight(form, control), ...all(form, ".view .frame").flatMap(clashes)];
}

function wastedSpace(form) {
  const view = form.querySelector(".view");
  const parts = all(view, ":scope > *, :scope > .stacks > *").filter(shown);
  const empty = box(view).bottom - Math.max(...parts.map((part) => box(part).bottom));
  const isWasted = empty > 2 * ROW_PX && all(form, ".control").filter(shown).some(hidden);
  return isWasted ? [`${Math.round(empty)} px are empty, and a control is out of sight`] : [];
}

/** What is out of sight, of the controls and marks that a task uses and the readouts that it names. */
function missing(form, task, uses) {
  const asked = words(task.querySelector(".task-words"));
  const marks = uses.map((name) => `[data-picks="${name}"], [data-moves="${name}"]`).join();
  const marked = all(form, ".view :is(.frame, .table)").filter(
    (it) => marks && it.querySelector(marks),
  );
  const isNamed = (label) => label.length > 2 && asked.includes(label);
  const needed = [
    ...all(form, ".control, .buttons > fieldset").filter((it) => uses.includes(it.dataset.control)),
    ...all(form, ".readouts > *").filter((it) => isNamed(words(it.firstElementChild))),
  ];
  const faults = needed
    .filter((it) => shown(it) && hidden(it))
    .map((it) => `"${words(it)}" is hidden`);
  if (marked.length && marked.every(hidden)) faults.push("the marks that it uses are hidden");
  return [...faults, ...look(form), ...wastedSpace(form)];
}

/** As on an iPhone, or in Chrome on Android: the visual viewport alone gets shorter. */
async function showKeyboard(height) {
  if (height)
    Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
  else delete visualViewport.height;
  visualViewport.dispatchEvent(new Event("resize"));
  await nextFrame();
}

async function whileTyping(form, field, height) {
  field.focus();
  await showKeyboard(height);
  // A whole plot above a keyboard may be too small to keep its labels apart.
  const faults = outOfSight(form, field);
  const problem = field.closest("[data-control]").querySelector(".problem");
  const said = problem.textContent;
  problem.textContent = "A message that is long enough to need a second line on a small phone.";
  await nextFrame();
  if ([problem, field].some(hidden)) faults.push("a typed value's message is cut off");
  problem.textContent = said;
  field.blur();
  await showKeyboard();
  return faults.map((fault) => `with a keyboard, ${fault}`);
}

/** As a student would: a finger on the lab, the lab to the top, and then the thing into sight. */
function reach(element) {
  const stage = element.closest(".stage");
  if (stage && !element.closest(".housekeeping")) stage.scrollIntoView({ block: "start" });
  stage?.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, button: -1 }));
  (element.closest(".slider") ?? element).scrollIntoView({ block: "nearest" });
}

const lift = () => dispatchEvent(new PointerEvent("pointercancel"));

let report;

function watch(control) {
  const form = control.closest("[data-lab]");
  if (!form) return null;
  const isInStage = control.closest(".stage") && !control.closest(".housekeeping");
  // These hide themselves, or leave a list that closes up.
  const leaves = control.matches("[data-do]:not([data-do=commit]), [data-remove]");
  if (isInStage) reach(control);
  else if (!leaves) return null;
  // A redraw may replace a mark or a cell, but not the plot or the table that holds it.
  const held = control.closest(".frame, .table") ?? control;
  const before = isInStage ? look(form, control) : [];
  const start = box(held);
  const measure = () => {
    const faults = [...before, ...look(form, !leaves && held === control ? control : null)];
    const moved = Math.hypot(box(held).x - start.x, box(held).y - start.y);
    if (!leaves && moved > 1.5) faults.push(`it moved by ${Math.round(moved)} px`);
    return faults;
  };
  // After a pause the lab may arrange itself for the next task, so it is measured as it is drawn.
  let drawn;
  const drawings = new MutationObserver(() => {
    if (form.ariaBusy === "false") drawn = nextFrame().then(measure);
  });
  drawings.observe(form, { attributeFilter: ["aria-busy"] });
  report = async () => {
    drawings.disconnect();
    const faults = await (drawn ?? measure());
    lift();
    return faults;
  };
  return control.outerHTML.slice(0, 120);
}

function survey(form) {
  form.querySelector(".stage").scrollIntoView();
  const faults = [...look(form), ...wastedSpace(form)];
  for (const control of all(form, ".stage .control, .stage .buttons button").filter(shown)) {
    (control.closest(".slider") ?? control).scrollIntoView({ block: "nearest" });
    faults.push(...look(form, control));
  }
  return faults;
}

async function surveyTask(task, { uses, aboveKeyboard }) {
  const form = task.closest("[data-lab]");
  const hint = task.querySelector("details");
  const faults = [];
  task.querySelector(".task-text").focus({ preventScroll: true });
  task.querySelector(".task-text").click();
  for (const isOpen of [true, false]) {
    const toggled = new Promise((done) => hint.addEventListener("toggle", done, { once: true }));
    hint.open = isOpen;
    await toggled;
    await nextFrame();
    form.querySelector(".stage").scrollIntoView();
    faults.push(
      ...missing(form, task, uses).map((fault) => (isOpen ? `with its hint, ${fault}` : fault)),
    );
  }
  const fields = uses.flatMap((name) => all(form, `[data-control="${name}"] [type=text]`));
  const field = fields.findLast((it) => it.matches(".typed *")) ?? fields[0];
  if (field && shown(field)) faults.push(...(await whileTyping(form, field, aboveKeyboard)));
  return faults;
}

window.phone = { reach, watch, report: () => report(), survey, surveyTask };
