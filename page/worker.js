// Runs Python away from the page's own thread. engine.js sends the parts, and then one job at a time.
// It uses no Blob and no File: Safari may not let a worker of no origin read one.

let started;

onmessage = async ({ data: { parts, size, job } }) => {
  try {
    if (parts) {
      await (started = start(parts));
      postMessage({ ready: true });
    } else if (size) {
      const refusal = (await started).bridge.refusal(size.files, size.bytes);
      postMessage(refusal ? { outcome: JSON.parse(refusal) } : { fits: true });
    } else {
      review(await started, job);
    }
  } catch (error) {
    crash(error);
  }
};

function crash(error) {
  postMessage({ crash: String(error) });
}

function showProgress(stage, percent) {
  postMessage({ progress: { stage, percent } });
}

/** Start Pyodide from the parts that the page carries, and return bridge.py. */
async function start(parts) {
  showProgress("Starting", 10);
  const part = (name, type) => unpack(parts[name], type);
  // Pyodide asks for its files by address. It gets them from here, and no request is ever made.
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    return part(name, name.endsWith(".wasm") ? "application/wasm" : "application/zip");
  };
  // It only logs a failure to load its WebAssembly, and would then wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(crash);
  const load = (name) => import(`data:text/javascript;base64,${parts[name]}`);
  const library = part("library.zip", "application/zip").arrayBuffer();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(load),
  );
  const python = await loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule,
    lockFileContents: await part("pyodide-lock.json", "application/json").json(),
  });

  showProgress("Starting", 45);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await library, "zip", { extractDir });
  showProgress("Starting", 60);
  return { python, bridge: python.pyimport("bridge") };
}

function unpack(base64, type) {
  const bytes = Uint8Array.fromBase64?.(base64) ?? fromBase64(base64);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** For browsers from before 2026. */
function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Post each outcome of a job, as bridge.py words it, with its workbook. */
function review({ python, bridge }, { files, heroes, charts }) {
  const job = python.toPy([files, heroes, charts]);
  bridge.run(job, showProgress, (outcome, workbook) =>
    postMessage({ outcome: { ...JSON.parse(outcome), workbook: workbook.toJs() } }),
  );
  job.destroy();
}
