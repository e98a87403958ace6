// What both workers do: start Python with the project's core, and answer the page's requests one by one.

import createPyodideModule from "../runtime/pyodide.asm.js";
import { loadPyodide } from "../runtime/pyodide.js";
import { free } from "./arrays.js";

const ROOT = new URL("..", import.meta.url).href;

async function fetched(path) {
  const response = await fetch(ROOT + path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

export const bytesOf = async (path) => new Uint8Array(await (await fetched(path)).arrayBuffer());

/** `part` names the models to load: "vision" or "questions". Gives Python, and a function that drops their files. */
export async function startPython(part) {
  const { files } = await (await fetched("files.json")).json();
  const models = files.filter((file) => file.part === part).map(({ path }) => path);
  const [python, numpy, core, ...contents] = await Promise.all([
    loadPyodide({
      createPyodideModule,
      indexURL: `${ROOT}runtime/`,
      stdLibURL: `${ROOT}python/library.zip`,
      // With no packages listed, and none but this site to look for them at, Pyodide asks nothing of another host.
      lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
      packageBaseUrl: `${ROOT}runtime/`,
    }),
    ...["python/numpy.zip", "python/core.zip", ...models].map(bytesOf),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const zip of [numpy, core]) {
    python.unpackArchive(zip, "zip", { extractDir });
    free(zip);
  }
  const paths = models.map((path) => path.replace("python", extractDir));
  paths.forEach((path, index) => {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, contents[index], { canOwn: true });
  });
  const dropModelFiles = () => {
    paths.forEach((path) => python.FS.unlink(path));
    contents.forEach(free);
  };
  return { python, dropModelFiles };
}

/** Answers each `{id, name, message}` with what `handlers[name]` gives, or else with its error. */
export function answerRequests(handlers) {
  addEventListener("message", async ({ data: { id, name, message } }) => {
    try {
      const result = await handlers[name](message);
      postMessage({ id, result }, result?.transfer ?? []);
    } catch (error) {
      console.warn(error);
      // Not its stack, which in WebKit lacks the message. A Python traceback names the cause on its last line.
      postMessage({ id, error: String(error).trim().split("\n").at(-1) });
    }
  });
}
