// JupyterLab loads an extension as a module-federation container: an object with init and get.
// Ours shares no libraries with it, so there is nothing to build.
{
  const slides = new URL("slides.js", document.currentScript.src);
  (window._JUPYTERLAB ??= {})["holoclust-slides"] = {
    init() {},
    async get() {
      const plugin = (await import(slides)).default;
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
