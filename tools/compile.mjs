// Runs precompile.py inside Pyodide, so that the bytecode always matches the runtime.
// Usage: node compile.mjs CHECKOUT OUTPUT_FOLDER
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [checkout, output] = process.argv.slice(2);
// Tracebacks keep their line numbers, but the columns would add to the download.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/output", output);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
