// node web_packing.mjs pack|try PYODIDE FOLDER
// Packs Python into the folder, or starts the game whose runtime is there.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const TRY = `
import sys
from pathlib import Path
sys.path.insert(0, "/game")
from poker_ai.shipping.spares import keep_spares
keep_spares(Path("/build/spares.zip").read_bytes)
from poker_ai.errors import PokerError
from poker_ai.shipping.unloading import open_bridge
try:
    open_bridge(Path("/game/cargo"), None, "0", None, None).answer(b'{"event": "poker.dealRequest"}')
    mistake = None
except PokerError as failure:
    mistake = f"{failure}\\nA plug-in has Python's own library, NumPy and pydantic there."
mistake
`;

const [job, home, folder] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/build", folder);
  if (job === "pack") pyodide.runPython(readFileSync(new URL("web_packing.py", import.meta.url), "utf8"));
  else {
    for (const name of ["game.zip", "cargo.zip"]) {
      pyodide.unpackArchive(new Uint8Array(readFileSync(join(folder, name))), "zip", { extractDir: "/game" });
    }
    const mistake = pyodide.runPython(TRY);
    if (mistake) throw new Error(mistake);
  }
} catch (failure) {
  console.error(failure.message);
  process.exit(1);
}
