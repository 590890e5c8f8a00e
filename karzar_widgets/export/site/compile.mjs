// Runs compile.py under Pyodide: node compile.mjs WHAT FETCHED OUT

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [what, fetched, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(fetched, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: fetched, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/fetched", fetched);
pyodide.mountNodeFS("/out", out);
try {
  pyodide.runPython(`${readFileSync(new URL("compile.py", import.meta.url), "utf8")}\ncompile_${what}()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
