// Compiles the Python in zip files with the site's own Pyodide, which spares a tablet seconds at every start.
// Run by Node as: compile.mjs PYODIDE_FOLDER (replace|beside) ZIP

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, where, zip] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });

const compile = python.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The flag for bytecode that is used without a look at its source, and room for that source's hash.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

def compile_zip(beside):
    with ZipFile("/in.zip") as sources, ZipFile("/out.zip", "w") as compiled:
        for name in sources.namelist():
            files = {name: sources.read(name)}
            if name.endswith(".py"):
                code = HEADER + marshal.dumps(compile(files[name], name, "exec", optimize=0 if beside else 2))
                files = files | {cache_from_source(name): code} if beside else {name + "c": code}
            for path, content in files.items():
                compiled.writestr(ZipInfo(path), content, ZIP_DEFLATED, 9)

compile_zip
`);

python.FS.writeFile("/in.zip", new Uint8Array(readFileSync(zip)));
compile(where === "beside");
writeFileSync(zip, python.FS.readFile("/out.zip"));
