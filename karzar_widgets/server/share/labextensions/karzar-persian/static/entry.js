// JupyterLab strips <style> from a notebook's text, so a stylesheet must come as an extension.
// This is the container that its bundler would write for one: `get` gives a function that makes the module.
{
  const href = new URL("persian.css", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  const style = () => document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  (/** @type {any} */ (window)._JUPYTERLAB ??= {})["karzar-persian"] = { init() {}, get: async () => style };
}
