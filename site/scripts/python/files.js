// Fetch the files of the site's python/ folder, once each. The build defines PYTHON_FILES.
const SILENCE_SECONDS = 30;
const FOLDER = new URL(`${document.documentElement.dataset.content_root}python/`, location);
const fetched = new Map();

async function fetchFile(name, onBytes) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), SILENCE_SECONDS * 1000);
  let timer = watch();
  try {
    const address = new URL(`${name}.gzip?v=${PYTHON_FILES[name].version}`, FOLDER);
    const response = await fetch(address, { signal: stop.signal });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      pieces.push(piece.value);
      onBytes(piece.value.length);
    }
    const unpacked = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
    fetched.set(name, await new Response(unpacked).blob());
  } finally {
    clearTimeout(timer);
  }
}

// Each file by its name. If one fails, those that arrived are kept for the next try.
export async function fetchFiles(names, onProgress) {
  const missing = names.filter((name) => !fetched.has(name));
  const total = missing.reduce((sum, name) => sum + PYTHON_FILES[name].bytes, 0);
  let arrived = 0;
  const count = (bytes) => {
    arrived += bytes;
    onProgress(Math.min(arrived, total), total);
  };
  if (missing.length) count(0);
  const outcomes = await Promise.allSettled(missing.map((name) => fetchFile(name, count)));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
  return Object.fromEntries(names.map((name) => [name, fetched.get(name)]));
}

export const forgetFiles = () => fetched.clear();
