// Bundle site/ into the Python package, so that building a course needs no bundler.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, relative } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";
import { lowerStyles, target } from "./browsers.mjs";

const shell = "py/tinkerbook/author/shell";
rmSync(shell, { recursive: true, force: true });

// package.json chooses Pyodide, and Pyodide's lock file says which ABI that has.
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { pyodide } = readJson("package.json").devDependencies;
const { info } = readJson("node_modules/pyodide/pyodide-lock.json");
// Some releases' lock files name an older Python than they have, so ask the interpreter.
const python = (await loadPyodide()).runPython("import platform; platform.python_version()");

const define = { PYODIDE_INFO: JSON.stringify(info) };
const common = { bundle: true, format: "esm", minify: true, metafile: true, target, define };
const browser = {
  ...common,
  outdir: `${shell}/assets`,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  external: ["node:*", "ws"],
};

// Every browser that can run Pyodide reads WOFF2, so KaTeX's two older formats stay behind.
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/, url\([^)]+\.(woff|ttf)\) format\(.+?\)/g, ""),
      loader: "css",
    }));
  },
};

const lowered = {
  name: "lowered",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, ({ path }) => ({
      contents: lowerStyles(path),
      loader: "css",
    }));
  },
};

// esbuild makes a chunk for each set of entries that share code, and many tiny files compress
// badly. If whatever loads later also imports all that a page starts with, that is one chunk.
const oneFirstChunk = {
  name: "one-first-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return { namespace: "later", path: relative(".", join(resolveDir, path)) };
    });
    bundler.onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "./site/src/pages/start"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
};

const published = await Promise.all([
  build({
    ...browser,
    entryPoints: [
      "site/src/pages/main.ts",
      "site/src/pages/home.ts",
      "site/src/pages/review-page.ts",
    ],
    splitting: true,
    plugins: [oneFirstChunk],
  }),
  build({ ...browser, entryPoints: ["site/src/runtime/worker/worker.ts"] }),
  build({
    ...browser,
    entryPoints: ["site", "home", "review", "steps"].map((name) => `site/styles/${name}.css`),
    loader: { ".woff2": "file" },
    plugins: [woff2Only, lowered],
  }),
]);
const tools = await build({
  ...common,
  entryPoints: ["host", "compile", "replay"].map((name) => `site/src/node/${name}.ts`),
  platform: "node",
  outdir: `${shell}/node`,
  outExtension: { ".js": ".mjs" },
  external: ["ws"],
});

// The build puts this at the end of Pyodide's own script.
const loader = await build({
  ...common,
  entryPoints: ["site/src/runtime/loader.ts"],
  format: "iife",
  outdir: shell,
  external: browser.external,
});

// Each course's build puts its list of files in front of this.
const serviceWorker = await build({
  ...common,
  entryPoints: ["site/src/offline/sw.ts"],
  format: "iife",
  outdir: shell,
});

// A SCORM package's launch page runs this.
await build({ ...common, entryPoints: ["site/src/lms/player.ts"], format: "iife", outdir: shell });

// `serve` adds this to each page. It is never published.
await build({ ...common, entryPoints: ["site/src/pages/preview.ts"], outdir: shell });

// The manifest maps "main.ts" or a font's name to its hashed file and to what that file imports.
const manifest = {};
for (const { metafile } of published) {
  for (const [path, { entryPoint, inputs, imports }] of Object.entries(metafile.outputs)) {
    const source = entryPoint ?? (path.endsWith(".woff2") && Object.keys(inputs)[0]);
    const eager = imports.filter((each) => each.kind === "import-statement" && !each.external);
    const files = [path, ...eager.map((each) => each.path)].map((file) => basename(file));
    if (source) manifest[parse(source).base] = files.map((file) => `assets/${file}`);
  }
}
writeFileSync(`${shell}/manifest.json`, JSON.stringify(manifest, null, 1));
writeFileSync(`${shell}/versions.json`, JSON.stringify({ pyodide, ...info, python }));
cpSync("site/templates", `${shell}/templates`, { recursive: true });
const early = await build({
  ...common,
  entryPoints: ["site/src/pages/early.ts"],
  format: "iife",
  write: false,
});
const inlined = `{% raw %}${early.outputFiles[0].text.trim()}{% endraw %}`;
writeFileSync(`${shell}/templates/early.js`, inlined);
cpSync("site/licences", `${shell}/licences`, { recursive: true });

// Each bundled package's licence travels with it.
const inputs = [...published, tools, loader, serviceWorker].flatMap(({ metafile }) =>
  Object.keys(metafile.inputs),
);
const packages = inputs.map((path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/));
for (const [folder, name] of packages.filter(Boolean)) {
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) continue;
  const target = join(shell, "licences", `${name}.txt`);
  mkdirSync(dirname(target), { recursive: true });
  cpSync(join(folder, licence), target);
}
cpSync("LICENSE", `${shell}/licences/Tinkerbook.txt`);
