// The bar above the live lessons: one button to start, what is loading, and where the reader's work is.

const KEPT = "Your work is saved in this browser only. Download it to keep a copy.";
const bar = Object.assign(document.createElement("div"), { id: "holoclust-bar" });
bar.innerHTML = `<button id="holoclust-start">▶ Start this lesson</button>
  <span id="holoclust-status" role="status"><progress></progress><span></span></span>
  <button id="holoclust-download">Download my work</button>
  <button id="holoclust-original" disabled>Back to the original</button>
  <p id="holoclust-edition" hidden>This is your copy of an older edition of this lesson.<button>Open the new edition</button></p>`;
document.body.append(bar);
const [start, download, original, newEdition] = bar.querySelectorAll("button");
const [progress, status] = bar.querySelectorAll("#holoclust-status > *");

const pause = () => new Promise((done) => setTimeout(done, 50));
const lesson = () => (window.jupyterapp?.shell.currentWidget?.content?.model?.cells ? jupyterapp.shell.currentWidget : null);
const kernelOf = (panel) => panel?.sessionContext.session?.kernel;
const started = new WeakSet(); // Kernels that have been idle at least once.
const running = new WeakSet();
const notes = new Map(); // By path.
let waitingToRun = false;
let loaded = false;

function show() {
  const panel = lesson();
  const kernel = kernelOf(panel);
  if (kernel?.status === "idle") started.add(kernel);
  let doing = "";
  if (!loaded) doing = "Loading the course…";
  else if (panel && !started.has(kernel)) doing = "Starting Python in your browser. The first time takes longest.";
  else if (panel && running.has(panel)) doing = "Running the lesson…";
  const words = doing || notes.get(panel?.context.path) || KEPT;
  if (status.textContent !== words) status.textContent = words;
  progress.hidden = !doing;
  start.disabled = waitingToRun || running.has(panel) || !(panel || doing);
  download.disabled = !panel;
  // So that a reload, or a bookmark, comes back to this lesson.
  const search = panel && `?${new URLSearchParams({ path: panel.context.path })}`;
  if (search && location.search !== search) history.replaceState(null, "", search);
}

start.onclick = async () => {
  waitingToRun = true; // A press counts even before there is anything to run.
  show();
  while (!started.has(kernelOf(lesson()))) await pause();
  const panel = lesson();
  const notebook = panel.content;
  const { activeCellIndex } = notebook;
  waitingToRun = false;
  running.add(panel);
  notebook.scrollToItem = async () => {}; // Run All would carry the reader off to the last cell.
  try {
    await jupyterapp.commands.execute("notebook:run-all-cells");
    notebook.activeCellIndex = activeCellIndex;
  } finally {
    delete notebook.scrollToItem;
    running.delete(panel);
  }
};

download.onclick = async () => {
  const { context } = lesson();
  await context.save();
  await context.download();
};

/** The lesson as this site has it now, or nothing for a notebook of the reader's own. */
async function published(path) {
  const response = await fetch(new URL(`files/${path}`, import.meta.url), { cache: "no-cache" }).catch(() => null);
  return response?.ok ? response.json() : null;
}

/** The reader's version is first saved under a name of its own, so nothing is lost. */
async function backToOriginal() {
  const { context } = lesson();
  const { contents } = jupyterapp.serviceManager;
  const fresh = await published(context.path);
  if (!fresh) return notes.set(context.path, "The original could not be fetched. Your work is unchanged.");
  const exists = (path) => contents.get(path, { content: false }).then(() => true, () => false);
  const nameOf = (number) => context.path.replace(/\.ipynb$/, `_my_work_${number}.ipynb`);
  let number = 1;
  while (await exists(nameOf(number))) number += 1;
  await contents.save(nameOf(number), { type: "notebook", format: "json", content: context.model.toJSON() });
  await contents.save(context.path, { type: "notebook", format: "json", content: fresh });
  await context.revert();
  notes.set(context.path, `This is the original. Your work is kept as ${nameOf(number)}, in the file list on the left.`);
  await jupyterapp.commands.execute("filebrowser:go-to-path", { path: nameOf(number) });
  await compareEditions();
}
original.onclick = newEdition.onclick = backToOriginal;

async function compareEditions() {
  const panel = lesson();
  original.disabled = newEdition.parentElement.hidden = true;
  await panel?.context.ready;
  const edition = panel?.context.model.getMetadata("holoclust")?.edition;
  const fresh = edition && !/_my_work_\d+\.ipynb$/.test(panel.context.path) && (await published(panel.context.path));
  if (panel !== lesson() || !fresh) return;
  original.disabled = false;
  newEdition.parentElement.hidden = fresh.metadata.holoclust.edition === edition;
}

new ResizeObserver(() => {
  document.documentElement.style.setProperty("--holoclust-bar", `${bar.offsetHeight}px`);
  window.jupyterapp?.shell.update();
}).observe(bar);
setInterval(show, 50);
while (!window.jupyterapp) await pause();
// Python starts in a worker, so it need not wait until the lesson has been laid out. The lesson finds it by its path.
const path = new URLSearchParams(location.search).get("path");
if (path?.endsWith(".ipynb")) {
  await jupyterapp.started;
  const { sessions } = jupyterapp.serviceManager;
  const session = await sessions.startNew({ path, name: path, type: "notebook", kernel: { name: "python" } });
  session.dispose(); // Only our connection, which would otherwise take the widgets' messages.
}
await jupyterapp.restored;
loaded = true;
jupyterapp.shell.currentChanged.connect(compareEditions);
compareEditions();
if (path?.endsWith(".ipynb") && innerWidth < 1100) {
  while (!lesson()?.isRevealed) await pause();
  jupyterapp.shell.collapseLeft(); // On a tablet, the lesson needs the file list's room.
}
