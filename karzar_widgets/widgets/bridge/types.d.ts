// What assets.py joins in front of the bridge, and what the kernel and plotly.js provide.

declare const ASSET_VERSIONS: Record<string, string>;

declare const Idiomorph: {
  morph(node: Element, html: string, options: object): void;
};

interface Plotly {
  react(node: Element, data: unknown, layout: unknown, config: object): Promise<unknown>;
  purge(node: Element): void;
}

interface Window {
  Plotly?: Plotly;
  karzarLoads?: Map<string, Promise<any>>;
}

interface Frame {
  html: string;
  /** The id of the last request that the kernel has answered. */
  answers: string;
  tick_ms: number | null;
  /** Only the app has a route. */
  route: string | null;
  new_entry: boolean;
  store?: Record<string, string | null>;
}

/** The frame that would follow an action and its value. */
interface Likely {
  after: [string, string];
  frame: Frame;
}

/** A route to open, or an action. `field` names the control whose newer value may replace this one. */
interface Ask {
  route?: string;
  action?: string;
  value?: string;
  field?: string;
}

type Act = (action: string, value: string, field?: string) => void;

interface Model {
  get(name: "_page_css"): string;
  get(name: "_frame"): Frame;
  get(name: "_follows_url"): boolean;
  on(event: string, listener: (...args: any[]) => void): void;
  off(event: string, listener: (...args: any[]) => void): void;
  send(content: object): void;
}
