// Runs web_packing.py under Pyodide, in the folder that web.py has laid out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const work = process.argv[2];
try {
  const { loadPyodide } = await import(pathToFileURL(join(work, "package", "pyodide.mjs")));
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/work", work);
  pyodide.runPython(readFileSync(new URL("web_packing.py", import.meta.url), "utf8"));
} catch (failure) {
  console.error(failure.message);
  process.exit(1);
}
