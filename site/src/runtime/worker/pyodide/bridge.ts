/**
 * Detect when Python calls JavaScript, which it can do only through the functions that its wasm
 * imports. Those for files, time and memory leave nothing behind after a run. Any other might, so
 * its use is reported and the worker is replaced.
 */

const HARMLESS = new RegExp(
  `^(${[
    "__syscall_(?!umask)|_try_fcntl64",
    "invoke_|__cxa_|__resumeException|_emscripten_throw_longjmp|__call_sighandler",
    "_(mmap|munmap|msync|tzset|localtime|gmtime|mktime|timegm)_js",
    "emscripten_(get_now|date_now|get_heap_max|resize_heap)",
    "_Py_CheckEmscriptenSignals|_PyEM_|_PyEval_|_Py_emscripten_runtime",
  ].join("|")})`,
);

export const bridge: { onCross?: () => void } = {};

export function watchingBridge(imports: WebAssembly.Imports): WebAssembly.Imports {
  const get = (all: WebAssembly.ModuleImports, name: string) => {
    const imported = all[name];
    if (typeof imported !== "function" || HARMLESS.test(name)) return imported;
    return (...values: unknown[]) => {
      bridge.onCross?.();
      return imported(...values);
    };
  };
  return { ...imports, env: new Proxy(imports.env ?? {}, { get }) };
}
