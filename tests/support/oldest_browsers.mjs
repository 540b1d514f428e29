// Lists what the site's scripts and styles use that one of `oldestBrowsers` in package.json lacks, by MDN's data.
// Run as `node oldest_browsers.mjs [FOLDER]`. New syntax and missing prefixes need no check: esbuild rewrites those.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { isIdentifier } from "typescript/ast/is";
import { API } from "typescript/sync";

const require = createRequire(import.meta.url);
const { api, css, javascript, webassembly } = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../../package.json");

/** The page works without these: they only refine its look, or are used after a check that they exist. */
const OPTIONAL = new Set(
  `baseline-source content-visibility resize scrollbar-width scrollbar-gutter text-size-adjust text-wrap @page
   break-after print-color-adjust cursor ::selection Navigator.deviceMemory TouchEvent.touches`.split(/\s+/),
);

const isAtMost = (version, oldest) => version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

function browsersWithout(feature) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = (name, oldest) =>
    [support[name === "ios" ? "safari_ios" : name]]
      .flat()
      .some(
        (each) => each.version_added && !each.flags && !each.alternative_name && isAtMost(each.version_added, oldest),
      );
  return Object.entries(oldestBrowsers).filter(([name, oldest]) => !has(name, oldest));
}

function report(path, text, offset, name, feature) {
  const lacking = browsersWithout(feature).map((browser) => browser.join(" "));
  if (lacking.length === 0 || OPTIONAL.has(name)) return;
  const line = text.slice(0, offset).split("\n").length;
  console.log(`${relative(".", path)}:${line}: ${name} is missing from ${lacking.join(", ")}.`);
  process.exitCode = 1;
}

const interfaces = { ...api, ...javascript.builtins, ...javascript.builtins.Intl, ...webassembly.api };

/** Asks the type checker what each name is, so that `promise.any` and `AbortSignal.any` are told apart. */
function checkScripts(paths) {
  const compiler = new API({ cwd: process.cwd() });
  const program = compiler.createProgram(paths, { lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.webworker.d.ts"] });
  const { checker } = program.getProject();
  for (const path of paths) {
    const file = program.getSourceFile(path);
    const visit = (node) => {
      // A name in a type is gone before the browser sees it.
      if (isIdentifier(node) && !node.parent.typeName && mayBeMissing.has(node.text)) checkName(node);
      node.forEachChild(visit);
    };
    const checkName = (node) => {
      const { expression, name, initializer } = node.parent;
      const source = name === node && !initializer ? (expression ?? node.parent.parent.parent?.initializer) : undefined;
      const type = source && checker.getNonNullableType(checker.getTypeAtLocation(source));
      const symbol = type ? checker.getPropertyOfType(type, node.text) : checker.getSymbolAtLocation(node);
      if (!symbol?.declarations.some((each) => /\/lib\.[\w.]+\.d\.ts$/.test(each.path))) return;
      const owners = type ? [source.text, symbol.getParent()?.name, type.getSymbol()?.name] : [];
      const owner = [
        ...owners.filter(Boolean).map(mdnName),
        ...(type ? ["Element", "HTMLElement"] : []),
        "Window",
      ].find((each) => member(each, node.text));
      const feature = owner ? member(owner, node.text) : interfaces[node.text];
      report(path, file.text, node.end, owner ? `${owner}.${node.text}` : node.text, feature);
    };
    visit(file);
  }
  compiler.close();
}

const mdnName = (name) => name.replace(/^Readonly|Constructor$|(?<=Iterator)Object$/g, "");
const member = (owner, name) => interfaces[owner]?.[name] ?? interfaces[owner]?.[`${name}_static`];

/** Only these names are worth a question to the type checker. */
const mayBeMissing = new Set(
  Object.entries(interfaces)
    .flatMap(([name, feature]) => [[name, feature], ...Object.entries(feature)])
    .filter(([, feature]) => browsersWithout(feature).length > 0)
    .map(([name]) => name.replace(/_static$/, "")),
);

const { color, gradient, image, length } = css.types;
const functions = { ...css.types, ...color, ...gradient, ...image };

function checkStyles(path) {
  const text = readFileSync(path, "utf8").replace(/\/\*.*?\*\/|"[^"\n]*"/gs, (skipped) => skipped.replace(/./g, " "));
  const open = [];
  for (const { 1: statement, 2: end, index } of text.matchAll(/\s*([^{};]*)([{};])/g)) {
    if (end === "{") open.push(statement);
    if (end === "}") open.pop();
    if (open.some((block) => block.startsWith("@supports"))) continue;
    const each = (pattern, featureOf) => {
      for (const [whole, name] of statement.matchAll(pattern)) {
        report(path, text, text.indexOf(statement, index), whole, featureOf(name));
      }
    };
    each(/^@([\w-]+)/g, (name) => css["at-rules"][name]);
    if (statement.startsWith("@media")) each(/(?<=\()([\w-]+)/g, (name) => css["at-rules"].media[name]);
    if (statement.startsWith("@")) continue;
    if (end === "{") {
      each(/::?(\w[\w-]*)/g, (name) => css.selectors[name]);
    } else if (!OPTIONAL.has(statement.split(":")[0])) {
      const property = css.properties[statement.split(":")[0]];
      each(/^([\w-]+)/g, () => property);
      if (browsersWithout(property).length > 0) continue;
      each(/(?<=[:\s,])([a-z-]+)(?![\w(-])/g, (keyword) => property?.[keyword]);
      each(/([\w-]+)\(/g, (name) => functions[name]);
      each(/(?<=\d)([a-z]+)\b/g, (unit) => length[unit]);
      each(/\(from\b/g, () => color.rgb.relative_syntax);
    }
  }
}

const folder = resolve(process.argv[2] ?? "site/web");
const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
checkScripts(paths.filter((path) => path.endsWith(".ts")));
for (const path of paths) if (path.endsWith(".css")) checkStyles(path);
