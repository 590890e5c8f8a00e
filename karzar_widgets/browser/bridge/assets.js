/** Loads the emblems, the font and plotly.js, each once for all the widgets on a page. */

const FONT_RANGES = {
  arabic: "U+0600-06FF,U+200C-200E,U+FB50-FDFF,U+FE70-FEFC",
  latin: "U+0000-00FF,U+2010-206F,U+2212",
};
const COMM_PATIENCE_MS = 30_000;

/**
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
function once(name, load) {
  const loads = (window.karzarLoads ??= new Map());
  const loading = loads.get(name) ?? load();
  loads.set(name, loading);
  loading.catch(() => loads.delete(name));
  return loading;
}

/** @param {string} name */
async function overHttp(name) {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "");
  const response = await fetch(`${baseUrl}voila/templates/karzar/static/${name}?v=${ASSET_VERSIONS[name]}`);
  if (!response.ok || response.redirected) throw new Error(`${name}: ${response.status}`);
  return response.blob();
}

/**
 * For a server that does not have our template, as when the kernel is in another environment.
 * @param {Model} model
 * @param {string} name
 * @returns {Promise<Blob>}
 */
function overComm(model, name) {
  return new Promise((resolve, reject) => {
    /** @type {(message: {asset?: string}, buffers: DataView<ArrayBuffer>[]) => void} */
    const receive = (message, buffers) => {
      if (message.asset !== name) return;
      model.off("msg:custom", receive);
      resolve(new Blob(buffers));
    };
    model.on("msg:custom", receive);
    model.send({ asset: name });
    setTimeout(() => reject(new Error(`${name}: the kernel did not answer`)), COMM_PATIENCE_MS);
  });
}

/** @type {(model: Model, name: string) => Promise<Blob>} */
const fetchAsset = (model, name) => model.asset?.(name) ?? overHttp(name).catch(() => overComm(model, name));

/** @param {SVGSymbolElement} symbol */
function backgroundRule(symbol) {
  const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${symbol.getAttribute("viewBox")}">${symbol.innerHTML}</svg>`;
  return `.kz svg[data-art="${symbol.id.slice("kz-".length)}"]{background-image:url("data:image/svg+xml,${encodeURIComponent(image)}")}`;
}

/** @param {Model} model */
export function loadLook(model) {
  const emblems = once("emblems", async () => {
    const holder = document.createElement("div");
    holder.hidden = true;
    holder.innerHTML = await (await fetchAsset(model, "art/emblems.svg")).text();
    const rules = [...holder.querySelectorAll("symbol")].map(backgroundRule);
    holder.appendChild(document.createElement("style")).textContent = rules.join("");
    document.body.append(holder);
  });
  const fonts = Object.entries(FONT_RANGES).map(([script, unicodeRange]) =>
    once(script, async () => {
      const file = await fetchAsset(model, `vendor/vazirmatn-${script}-wght-normal.woff2`);
      const face = new FontFace("Vazirmatn", await file.arrayBuffer(), { weight: "100 900", unicodeRange });
      document.fonts.add(await face.load());
    }),
  );
  return Promise.allSettled([emblems, ...fonts]);
}

/** @param {Model} model */
export function loadPlotly(model) {
  return once("plotly", async () => {
    const file = await fetchAsset(model, "vendor/plotly-cartesian.min.js");
    // The names shadow a notebook's own module loader, which the bundle would otherwise register with.
    const source = ["const module = {exports: {}}, exports = {}, define = undefined;\n", file, "\nexport default module.exports;"];
    const url = URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
    const theirs = window.Plotly;
    const plotly = /** @type {Plotly} */ ((await import(url)).default);
    // A notebook's own plotly.js has more kinds of chart than ours.
    window.Plotly = theirs ?? plotly;
    URL.revokeObjectURL(url);
    return plotly;
  });
}
