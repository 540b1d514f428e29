// Bundles what the plan from web.py lists, and prints {logical name: {file, imports}}.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const plan = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { oldestBrowsers } = JSON.parse(readFileSync("package.json", "utf8"));
const shared = {
  outdir: plan.out,
  define: plan.define,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: Object.entries(oldestBrowsers).map(([name, version]) => name + version),
  legalComments: "none", // The licences ship whole, in notices.txt.
  logLevel: "warning",
  loader: { ".svg": "dataurl", ".png": "file", ".woff2": "file" },
};

const results = await Promise.all([
  build({
    ...shared,
    entryPoints: plan.pages,
    splitting: true,
    entryNames: "[name]-[hash]",
    chunkNames: "part-[hash]",
  }),
  // A worker is one file, so that starting it takes one request.
  build({ ...shared, entryPoints: plan.workers, entryNames: `[name]-${plan.stamp}` }),
  build({ ...shared, entryPoints: plan.serviceWorkers, entryNames: "[name]", format: "iife" }),
]).catch(() => process.exit(1)); // esbuild has printed the errors.

const outputs = Object.assign({}, ...results.map((result) => result.metafile.outputs));

function staticImports(path, found = new Set()) {
  for (const entry of outputs[path].imports) {
    if (entry.kind === "import-statement" && !entry.external && !found.has(entry.path)) {
      staticImports(entry.path, found.add(entry.path));
    }
  }
  return found;
}

const listing = {};
for (const path of Object.keys(outputs)) {
  const file = basename(path);
  const name = file.startsWith("part-") ? file : file.replace(/-([0-9A-Z]{8}|[0-9a-f]{16})(?=\.\w+$)/, "");
  listing[name] = { file, imports: [...staticImports(path)].map((each) => basename(each)) };
}
console.log(JSON.stringify(listing));
