// The page's side of worker.js.

/** Python in a worker. A job may be given at once: it waits until Python has started. */
export class Engine {
  /** The job that it has not finished, if any. */
  #job = null;
  #worker;
  #listeners;

  /** `listeners` has a function for each kind of message: progress, ready, outcome and crash. */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  get isBusy() {
    return Boolean(this.#job);
  }

  start() {
    const scripts = [...document.querySelectorAll("script[data-part]")];
    const { "worker.js": source, ...parts } = Object.fromEntries(
      scripts.map((script) => [script.dataset.part, script.textContent]),
    );
    // A page that is opened from a file may not start a module worker from a blob: address.
    this.#worker = new Worker(`data:text/javascript;base64,${source}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => (data.fits ? this.#send(this.#job) : this.#tell(data));
    this.#worker.onerror = (event) => this.#listeners.crash(event.message ?? "No worker started");
    this.#worker.postMessage({ parts });
  }

  /** The worker is asked first whether so much fits in memory. */
  review({ files, heroes, charts }) {
    const all = charts ? [charts, ...files] : files;
    this.#job = { all, heroes, hasCharts: Boolean(charts) };
    const bytes = all.reduce((total, { file }) => total + file.size, 0);
    this.#worker.postMessage({ size: { files: all.length, bytes } });
  }

  async #send(job) {
    const files = [];
    for (const { name, file } of job.all) {
      const percent = Math.floor((100 * files.length) / job.all.length);
      this.#tell({ progress: { stage: "Opening", percent } });
      const content = await file.arrayBuffer().catch(() => null);
      if (this.#job !== job) return;
      if (!content) return this.#tell({ outcome: { error: unreadable(name), players: [] } });
      files.push([name, new Uint8Array(content)]);
    }
    const buffers = files.map(([, content]) => content.buffer);
    const charts = job.hasCharts ? files.shift() : undefined;
    this.#worker.postMessage({ job: { files, heroes: job.heroes, charts } }, buffers);
  }

  #tell(news) {
    if (news.outcome && !news.outcome.isJudging) this.#job = null;
    for (const [kind, content] of Object.entries(news)) this.#listeners[kind](content);
  }

  /** Busy Python reads no messages, so the only way to stop a job is to end the worker. */
  stop() {
    this.#job = null;
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}

function unreadable(name) {
  return (
    `cannot read ${name}. If it is a folder, use Choose a folder. ` +
    "If it has changed or moved since you chose it, choose it again"
  );
}
