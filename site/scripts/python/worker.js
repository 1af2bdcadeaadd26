// Python, in a thread of its own so that the page can end it. The page hands over every file, and this fetches nothing.
import { info } from "pyodide/pyodide-lock.json";

const FOLDER = "file:///python/";
const HOME = "/home/pyodide"; // where Python looks first for a module
const DISPATCH = `
import importlib, json

def dispatch(name, arguments):
    module, _, function = name.partition(".")
    return json.dumps(getattr(importlib.import_module(f"in_page.{module}"), function)(**json.loads(arguments)))

dispatch`;

let pyodide;
let dispatch;

const asModule = (blob) => import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));

const actions = {
  async start(files) {
    // Pyodide takes its two large files only through `fetch`.
    self.fetch = async (address) =>
      new Response(files[String(address).replace(FOLDER, "")], { headers: { "Content-Type": "application/wasm" } });
    const { loadPyodide } = await asModule(files["pyodide.mjs"]);
    pyodide = await loadPyodide({
      indexURL: FOLDER,
      createPyodideModule: (await asModule(files["pyodide.asm.mjs"])).default,
      lockFileContents: { info, packages: {} }, // the npm package holds none of them
      packageBaseUrl: FOLDER,
      stdin: () => null,
    });
    for (const name of ["numpy.whl", "course.zip"]) {
      pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir: HOME });
    }
    dispatch = pyodide.runPython(DISPATCH);
  },

  async write(name, blob) {
    pyodide.FS.writeFile(name, new Uint8Array(await blob.arrayBuffer()));
  },

  call: (name, parameters) => JSON.parse(dispatch(name, JSON.stringify(parameters))),
};

onmessage = async ({ data: [action, ...parameters] }) => {
  try {
    postMessage({ value: await actions[action](...parameters) });
  } catch (error) {
    postMessage({ error: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
