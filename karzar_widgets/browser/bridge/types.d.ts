// What assets.py joins in front of the bridge, and what the kernel and plotly.js provide.

declare const ASSET_VERSIONS: Record<string, string>;

declare const Idiomorph: {
  morph(node: Element, html: string, options: object): void;
};

interface Plotly {
  react(node: Element, data: unknown, layout?: unknown, config?: object): Promise<unknown>;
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
  /** Sent back with each tap that is made on this frame. */
  context: string;
  /** A line to show over the screen for a moment. */
  notice?: string;
  /** Where others can open the app, or `null` if they cannot. */
  address?: string | null;
  tick_ms: number | null;
  /** Only the app has a route. */
  route: string | null;
  new_entry: boolean;
  store?: Record<string, string | null>;
}

/** The frame that would follow an action. */
interface Likely {
  after: string;
  frame: Frame;
}

/** A route to open, or an action; with neither, just news of the storage. `Tap` in session/taps.py has the keys. */
interface Ask {
  route?: string;
  action?: string;
  value?: string;
  text?: string;
  context?: string;
  isDrop?: boolean;
  isSlid?: boolean;
}

/** What the bridge sends to its host. */
interface Message extends Ask {
  id?: string;
  [news: string]: unknown;
}

type Act = (ask: Ask, click?: UIEvent) => void;

interface Model {
  get(name: "_page_css"): string;
  get(name: "_frame"): Frame;
  get(name: "_follows_url"): boolean;
  on(event: string, listener: (...args: any[]) => void): void;
  off(event: string, listener: (...args: any[]) => void): void;
  send(content: Message): void;
  /** A host that has the assets itself. */
  asset?(name: string): Promise<Blob>;
}
