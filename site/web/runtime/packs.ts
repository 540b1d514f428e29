/** Packs: zip files of Python modules, stored without compression, which are unpacked into Pyodide's file system. */

import type { PyodideAPI } from "pyodide";
import { _ } from "../page/words";

export type FileSystem = PyodideAPI["FS"];

export const PACKS_AT_START = ["stdlib.zip", "numpy.zip", "engine.zip"];

export const LIBRARY = "/lib/python3.14";
const FILE_HEADER = 0x04034b50;
const FILE_HEADER_BYTES = 30;

/** The files keep pointing into `bytes`, so nothing is copied. */
export function unpack(files: FileSystem, pack: string, bytes: Uint8Array): void {
  const root = pack.startsWith("stdlib") ? LIBRARY : `${LIBRARY}/site-packages`;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const decoder = new TextDecoder();
  const folders = new Set<string>();
  if (bytes.length < FILE_HEADER_BYTES || view.getUint32(0, true) !== FILE_HEADER) {
    throw new Error(_("{name} arrived damaged.", { name: pack }));
  }
  for (let offset = 0; view.getUint32(offset, true) === FILE_HEADER; ) {
    const nameStart = offset + FILE_HEADER_BYTES;
    const nameEnd = nameStart + view.getUint16(offset + 26, true);
    const start = nameEnd + view.getUint16(offset + 28, true);
    offset = start + view.getUint32(offset + 22, true);
    const path = `${root}/${decoder.decode(bytes.subarray(nameStart, nameEnd))}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, bytes.subarray(start, offset), { canOwn: true });
  }
}

// Last on `sys.meta_path`, so it is only asked about modules that are not there yet.
const FINDER = `
import sys
from importlib._bootstrap_external import PathFinder, _NamespacePath

def invalidate_caches():
    """Python's own would import importlib.metadata only to clear its cache, and so download all the rare modules."""
    if "importlib.metadata" in sys.modules:
        return invalidate_all_caches()
    for name, finder in list(sys.path_importer_cache.items()):
        if finder is None or not name.startswith("/"):
            del sys.path_importer_cache[name]
        elif hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()
    _NamespacePath._epoch += 1

invalidate_all_caches = PathFinder.invalidate_caches
PathFinder.invalidate_caches = staticmethod(invalidate_caches)

class PackFinder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        outcome = fetch_pack_of(name)
        if isinstance(outcome, str):
            raise ImportError(f"{name} could not be loaded. {outcome}", name=name)
        if not outcome:
            return None
        invalidate_caches()
        return PathFinder.find_spec(name, path, target)

sys.meta_path.append(PackFinder)
`;

/** Makes `import` fetch a module's pack when it is first needed. A failed fetch is tried again by the next import. */
export function importOnDemand(
  python: PyodideAPI,
  contents: Record<string, string[]>,
  read: (pack: string) => Uint8Array,
): void {
  const waiting = new Map(Object.entries(contents));
  const fetchPackOf = (module: string): boolean | string => {
    const pack = [...waiting].find(([, modules]) => modules.includes(module))?.[0];
    if (!pack) return false;
    try {
      unpack(python.FS, pack, read(pack));
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
    return waiting.delete(pack);
  };
  const globals = python.toPy({ __name__: "packs", fetch_pack_of: fetchPackOf });
  python.runPython(FINDER, { globals, filename: "<packs>" });
  globals.destroy();
}
