// Shows a notebook one slide at a time. The cells stay where they are, so its labs stay live.
// A cell's slide type is "slide" to begin one, "subslide" to begin one that keeps the last picture on show,
// "skip" or "notes" to be left out, and anything else to join the slide before.

const STEPS = { " ": 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const TYPED_IN = ".cm-content, textarea, input:not([type=checkbox]), [contenteditable=true]";
const TAKES_ARROWS = ".noUi-handle, select, [data-drag]";
const TAKES_SPACE = "button, summary, select, [type=checkbox], [data-press]";
const CONTROLS = `:is(${TAKES_SPACE}, ${TAKES_ARROWS}, ${TYPED_IN}, a[href])`;
const [LARGEST, ROOMY, SMALLEST] = [30, 22, 16]; // Pixels of text, on a screen 720 high.

let show; // The one that is on, if any.

function slidesOf(notebook) {
  const slides = [];
  for (const cell of notebook.widgets) {
    const type = cell.model.getMetadata("slideshow")?.slide_type ?? "slide";
    if (type === "skip" || type === "notes") continue;
    if (type === "slide" || !slides.length) slides.push([]);
    else if (type === "subslide") slides.push(slides.flat().filter(({ model }) => model.type === "code").slice(-1));
    slides.at(-1).push(cell);
  }
  return slides;
}

class Show {
  constructor(notebook) {
    this.notebook = notebook;
    this.config = notebook.notebookConfig;
    notebook.notebookConfig = { ...this.config, windowingMode: "none" }; // Otherwise cells out of sight may be missing.
    this.slides = slidesOf(notebook);
    this.stage = notebook.widgets[0].node.parentElement ?? notebook.viewportNode;
    this.typed = "";
    this.tabbed = false;

    this.buttons = Object.assign(document.createElement("div"), { className: "holoclust-slide-buttons" });
    this.buttons.innerHTML = `<button aria-label="Previous slide">◀</button><span role="status"></span>
      <button aria-label="Next slide">▶</button><button aria-label="Leave the slides">✕</button>`;
    const [previous, next, leave] = this.buttons.querySelectorAll("button");
    previous.onclick = () => this.go(this.place - 1);
    next.onclick = () => this.go(this.place + 1);
    leave.onclick = stop;
    document.body.append(this.buttons);
    notebook.addClass("holoclust-slides");
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => show === this && this.fit()));

    // Run All leaves the last cell active, and nobody means to begin there.
    const isLast = notebook.activeCellIndex === notebook.widgets.length - 1;
    this.go(isLast ? 0 : this.slides.findIndex((cells) => cells.includes(notebook.activeCell)));
  }

  go(place) {
    this.place = Math.max(0, Math.min(place, this.slides.length - 1));
    const cells = this.slides[this.place];
    this.notebook.activeCellIndex = this.notebook.widgets.indexOf(cells.at(-1));
    this.sizes.disconnect();
    for (const cell of this.notebook.widgets) {
      cell.toggleClass("holoclust-on-show", cells.includes(cell));
      if (cells.includes(cell)) this.sizes.observe(cell.node);
    }
    this.sizes.observe(this.notebook.node);
    this.buttons.querySelector("span").textContent = `${this.place + 1} / ${this.slides.length}`;
    // A picture is larger with its words above or below it. If that leaves them too little room, they go beside it.
    this.stage.classList.remove("holoclust-beside");
    if (this.fit() < ROOMY) {
      this.stage.classList.add("holoclust-beside");
      this.fit();
    }
    this.stage.scrollTop = 0;
    this.takeFocus();
  }

  /** Sets and returns the largest text at which the slide fits. What does not fit even at the smallest can be scrolled. */
  fit() {
    const { node } = this.notebook;
    for (let size = LARGEST; ; size -= 1) {
      node.style.setProperty("--holoclust-text", `${(size * node.clientHeight) / 720}px`);
      if (this.stage.scrollHeight <= this.stage.clientHeight || size === SMALLEST) return size;
    }
  }

  takeFocus() {
    this.tabbed = false;
    this.stage.tabIndex = -1;
    this.stage.focus({ preventScroll: true });
  }

  /** Tab goes round the slide's own controls, and never to the cells that hold them. */
  tab(step) {
    const controls = [...this.stage.querySelectorAll(`.holoclust-on-show ${CONTROLS}`)].filter(
      (control) => control.tabIndex >= 0 && !control.disabled && control.checkVisibility(),
    );
    const now = controls.indexOf(document.activeElement);
    controls.at(now < 0 ? Math.min(step, 0) : (now + step) % controls.length)?.focus();
    this.tabbed = controls.length > 0;
  }

  /** A control keeps its own keys only if it was reached by Tab. After a click, the clicker must still work. */
  isForControl({ key, target }) {
    if (/^(Page|Escape|Tab)/.test(key)) return false;
    if (target.closest(TYPED_IN)) return true;
    const isControls = key === " " ? TAKES_SPACE : /^(Arrow|Home|End)/.test(key) ? TAKES_ARROWS : "*";
    return this.tabbed && target !== this.stage && target.matches(isControls);
  }

  onKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || /^(Shift|F\d+)$/.test(key)) return;
    if (this.isForControl(event)) {
      // Outside a lab and an editor, JupyterLab would take the key as a command to edit the notebook.
      if (!event.target.closest(`.holoclust-lab, ${TYPED_IN}`)) event.stopImmediatePropagation();
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (key in STEPS) this.go(this.place + (key === " " && event.shiftKey ? -1 : STEPS[key]));
    else if (key === "Tab") this.tab(event.shiftKey ? -1 : 1);
    else if (key === "Home" || key === "End") this.go(key === "Home" ? 0 : Infinity);
    else if (key === "Enter" && this.typed) this.go(this.typed - 1);
    else if (key === "Escape" && (this.tabbed || event.target.closest(TYPED_IN))) this.takeFocus();
    else if (key === "Escape") stop();
    this.typed = /^\d$/.test(key) ? this.typed + key : "";
  }

  close() {
    this.sizes.disconnect();
    this.buttons.remove();
    if (this.notebook.isDisposed) return;
    this.notebook.removeClass("holoclust-slides");
    this.notebook.notebookConfig = this.config;
    this.notebook.activate();
    this.notebook.scrollToItem(this.notebook.activeCellIndex, "start");
  }
}

function stop() {
  show?.close();
  show = undefined;
}

export default {
  id: "holoclust-slides:plugin",
  description: "Shows a notebook as slides.",
  autoStart: true,
  activate(app) {
    const style = new URL("slides.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: style }));
    const notebook = () => app.shell.currentWidget?.content;
    app.commands.addCommand("holoclust:slides", {
      label: "Slides",
      caption: "Show this lesson as slides (Alt+P)",
      execute() {
        if (show) stop();
        else if (notebook()?.notebookConfig && slidesOf(notebook()).length) show = new Show(notebook());
      },
    });
    app.shell.currentChanged?.connect(stop);
    window.addEventListener("keydown", (event) => show?.onKey(event), true);
    window.addEventListener("pointerdown", () => show && (show.tabbed = false), true);
  },
};
