// Runs a Python script in Pyodide: node run_python.mjs SCRIPT FOLDER LIBRARY [ARGUMENT...]
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder, stdLibURL, ...rest] = process.argv.slice(2);
try {
  // A fixed hash seed makes the bytecode of set constants the same in every build.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: process.env.PYTHONNODEBUGRANGES ?? "" };
  const python = await loadPyodide({ stdLibURL, env });
  python.mountNodeFS("/work", folder);
  python.FS.chdir("/work");
  python.runPython(`import sys; sys.argv[1:] = ${JSON.stringify(rest)}`);
  python.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  // The last lines of a traceback name the file at fault; those before them are Pyodide's own.
  console.error(
    error.type === "SyntaxError" ? error.message.slice(error.message.lastIndexOf("  File ")) : error.message,
  );
  process.exitCode = 1;
}
