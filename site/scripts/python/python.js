// The page's one Python. It starts when it is first needed, does one job at a time, and is replaced if a job overruns.
import { fetchFiles, forgetFiles } from "./files.js";

const JOB_SECONDS = 8;
const START_SECONDS = 120;
const RUNTIME = [
  "worker.js",
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "numpy.whl",
  "course.zip",
];
const FROM_A_FOLDER =
  "Python can't start in a page that is opened from a folder. In the site's folder, run " +
  "“python -m http.server --bind 127.0.0.1”, and open the address that it prints.";

// Python had to be ended in the middle of a job.
export class Stopped extends Error {}

class Python {
  written = new Set();

  constructor(script) {
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
  }

  ask(seconds, ...message) {
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Stopped(`It was stopped after ${seconds} seconds.`)), seconds * 1000);
      this.worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.value));
      this.worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message ?? "This browser can't run it."));
      };
      this.worker.postMessage(message);
    }).finally(() => clearTimeout(timer));
  }
}

let python = null;
let queue = Promise.resolve();
const listeners = new Set(); // the `tell` of each job that is waiting, which hears how Python is starting for any job
let lastNews = null;

function tellAll(...news) {
  lastNews = news;
  for (const tell of listeners) tell(...news);
}

function end() {
  python?.worker.terminate();
  python = null;
}

async function fetchAll(data) {
  const what = data.length ? "Python and the vectors" : "Python";
  const onProgress = (arrived, total) => tellAll(`Fetching ${what}, ${Math.round(total / 1e6)} MB…`, arrived / total);
  try {
    return await fetchFiles([...RUNTIME, ...data], onProgress);
  } catch {
    throw new Error(`${what} could not be fetched. See that you are connected, and try again.`);
  }
}

async function makeReady({ module, data = [], prepare = {} }) {
  if (location.protocol === "file:") throw new Error(FROM_A_FOLDER);
  const files = await fetchAll(data);
  try {
    if (!python) {
      tellAll("Starting Python…", null);
      python = new Python(files["worker.js"]);
      await python.ask(START_SECONDS, "start", files);
    }
    for (const name of data.filter((name) => !python.written.has(name))) {
      await python.ask(START_SECONDS, "write", name, files[name]);
      python.written.add(name);
    }
    await python.ask(START_SECONDS, "call", `${module}.prepare`, prepare);
  } catch (error) {
    end();
    forgetFiles(); // one may be damaged
    throw new Error(`Python could not start. Try again, or reload the page. (${error.message})`);
  }
}

async function run(job, tell) {
  await makeReady(job).finally(() => listeners.delete(tell));
  tell(job.doing);
  try {
    return await python.ask(JOB_SECONDS, "call", `${job.module}.${job.call}`, job.parameters);
  } catch (error) {
    end();
    if (error instanceof Stopped) throw error;
    console.error(error);
    throw new Stopped("Python broke down, perhaps for lack of memory, and will start afresh.");
  }
}

function inTurn(task) {
  const result = queue.then(task).finally(() => (lastNews = null));
  queue = result.catch(() => {});
  return result;
}

// Give a module of in_page/ its `data` files, call its `prepare`, and then, with a time limit, its function `call`.
// `tell(text, share)` hears how it is going. The share is null if it is not known, and absent when nothing is loading.
export function runPython(job, tell) {
  listeners.add(tell);
  if (lastNews) tell(...lastNews);
  return inTurn(() => run(job, tell));
}

// Do all that comes before a job's `call`. If that fails, the job itself tries again, and says why.
export function warmUp(job) {
  inTurn(() => makeReady(job)).catch(() => {});
}

export function showShare(bar, share) {
  bar.hidden = share === undefined;
  if (typeof share === "number") bar.value = share;
  else bar.removeAttribute("value");
}
