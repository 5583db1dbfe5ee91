// Runs the shell's own saving code under Node, in tabs that have storage and a clock but no page.
// Each line of input is a request, and each line of output its reply.
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { createContext, Script } from "node:vm";
import { build } from "esbuild";

const modules = [
  ...["code", "drafts", "lesson-work", "student"].map((name) => `store/${name}`),
  ...["transfer/file", "transfer/course-work", "../review/schedule"],
];
const contents = modules.map((name) => `export * from "./${name}";`).join("");
// Node has no IndexedDB, so a map stands in for the one module that uses it.
const standIns = {
  notices: "export function notify() {} export function withdraw() {}",
  database: `
    const pick = (keys) => new Map([...rows].filter(([key]) => !keys || keys.includes(key)));
    export const timesLost = () => 0;
    export const readRows = async (keys) => pick(keys);
    export async function changeRows(keys, change) {
      await (globalThis.isClosing && new Promise(() => {}));
      const [before, after] = [pick(keys), pick(keys)];
      change(after);
      for (const key of before.keys()) rows.delete(key);
      for (const [key, text] of after) rows.set(key, text);
      return [];
    }`,
};
const withStandIns = {
  name: "with-stand-ins",
  setup: (bundler) =>
    bundler.onLoad({ filter: /site.src.*\b(notices|database)\.ts$/ }, ({ path }) => ({
      contents: standIns[basename(path, ".ts")],
    })),
};
const { outputFiles } = await build({
  plugins: [withStandIns],
  stdin: { contents, resolveDir: "site/src/progress" },
  bundle: true,
  globalName: "shell",
  write: false,
});
const script = new Script(outputFiles[0].text);

let browsers;
let clock;

function newBrowser(ahead) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.create(methods);
  const page = {
    root: "./",
    course: "lines",
    lesson: "ch1/slope",
    renames: { lessons: {}, ids: {} },
  };
  const listeners = new Map();
  const context = createContext({
    localStorage: storage,
    rows: new Map(),
    BroadcastChannel: class {
      addEventListener() {}
      postMessage() {}
    },
    location: { reload() {} },
    // Work is stored when an action ends, and never by a timer.
    setTimeout() {},
    clearTimeout() {},
    document: {
      baseURI: "https://example.test/",
      documentElement: { toggleAttribute() {} },
      addEventListener() {},
      querySelector: () => ({ textContent: JSON.stringify(page) }),
    },
    Date: class extends Date {
      static now = () => clock + ahead;
      getTimezoneOffset = () => 300;
    },
    addEventListener: (type, listener) => listeners.set(type, listener),
    navigator: {},
    Blob,
    crypto,
    structuredClone,
    URL,
  });
  // The tab is loaded afresh for each action, so only what was stored carries over.
  const load = async () => {
    script.runInContext(context);
    await context.shell.saved.open();
    return context.shell;
  };
  // The page goes before the database has answered.
  const closeAfter = async (act) => {
    const shell = await load();
    context.isClosing = true;
    act(shell);
    listeners.get("pagehide")();
    await new Promise(setImmediate);
    context.isClosing = false;
  };
  return { storage, rows: context.rows, page, load, closeAfter };
}

const editor = (shell, section) => new shell.SavedCode(section, "code", "starter");

const actions = {
  edit: (shell, section, code) => editor(shell, section).edit(code),
  use: (shell, section, code) => editor(shell, section).replace(code),
  run(shell, section) {
    const cell = editor(shell, section);
    const passes = cell.code.startsWith("right");
    const status = passes ? "passed" : "failed";
    cell.ran(cell.code, { status, passed: passes ? ["f"] : [], mistakes: [] });
  },
  look(shell, section) {
    const { code, earlier, beforeReset, verdict, record } = editor(shell, section);
    const tries = shell.saved.read().reviews?.rise ?? {};
    return { code, earlier: earlier.map((each) => each.code), beforeReset, verdict, record, tries };
  },
  tick: (shell, task) =>
    shell.saved.update(({ tasks }) => {
      tasks[task] ??= { doneAt: clock };
    }),
  answer: (shell, question, firstRight) =>
    shell.saved.update(({ questions }) => {
      const first = { first: "a", firstRight, firstAt: clock, doneAt: clock };
      questions[question] ??= { ...first, last: "a", right: true, attempts: 1, at: clock };
    }),
  review: (shell, question, right) => shell.noteAnswer("ch1/slope", question, right),
  async cards(shell, questions, tasks = []) {
    const source = { lesson: "ch1/slope", required: { tasks, exercises: [], questions } };
    return (await shell.cardsOf([source], clock)).map((card) => [card.question, card.wait]);
  },
  async export(shell) {
    await shell.identify();
    return JSON.parse(shell.writeFile(await shell.allWork(), "lines", undefined, clock));
  },
  import: async (shell, file, isOwn) =>
    shell.importWork(await shell.readFile(new Blob([JSON.stringify(file)]), "lines"), isOwn),
  undo_import: (shell) => shell.undoImport(),
  reset_lesson: (shell) => shell.reset(false, "ch1/slope"),
  erase_course: (shell) => shell.reset(true),
  draft: (shell, question, text) => {
    new shell.Draft("questions", question).text = text ?? undefined;
  },
  reset_course: (shell) => shell.reset(false),
};

async function answer({ action, browser, values }) {
  clock += 1000;
  if (action === "start") {
    clock = 1_800_000_000_000;
    browsers = values.map(newBrowser);
  } else if (action === "store") Object.assign(browsers[browser].storage, ...values);
  else if (action === "wait") clock += values[0];
  else if (action === "deploy") Object.assign(browsers[browser].page, ...values);
  else if (action === "put") browsers[browser].rows.set(...values);
  else if (action === "local_storage") return { ...browsers[browser].storage };
  else if (action === "open_tab") browsers[browser].tab = await browsers[browser].load();
  else if (action === "closing") {
    const [inner, ...rest] = values;
    await browsers[browser].closeAfter((shell) => actions[inner](shell, ...rest));
  } else {
    // The tab that was left open hears nothing from the others.
    const [inner, ...rest] = action === "in_tab" ? values : [action, ...values];
    const shell = action === "in_tab" ? browsers[browser].tab : await browsers[browser].load();
    const reply = await actions[inner](shell, ...rest);
    await shell.saved.flush();
    return reply;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify((await answer(JSON.parse(line))) ?? null));
}
