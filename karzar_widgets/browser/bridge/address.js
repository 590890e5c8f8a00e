/** Keeps the URL and the browser's history in step with the app. An open dialog has an entry, so Back closes it. */

const routeInUrl = () => location.hash.slice(1) || "/";

export class Address {
  /**
   * @param {(route: string) => void} open
   * @param {() => void} closeDialog
   * @param {AbortSignal} signal
   */
  constructor(open, closeDialog, signal) {
    this.open = open;
    // The route that was last asked for, or that we last wrote.
    this.known = "";
    /** @type {number | undefined} Names the dialog's entry and the one beneath it, while we are on the first. */
    this.dialog = history.state?.dialog;
    // Whether Back should return to what was there before the dialog.
    this.owesEntry = false;
    /** @type {(() => void) | null} What is left to do once our own step back has arrived. */
    this.afterStep = null;
    addEventListener("popstate", ({ state }) => {
      const hasLeftDialog = this.dialog !== undefined && state?.beneath === this.dialog;
      const afterStep = this.afterStep;
      [this.dialog, this.afterStep] = [state?.dialog, null];
      if (!hasLeftDialog) return void (this.owesEntry = false);
      this.known = routeInUrl();
      (afterStep ?? closeDialog)();
    }, { signal });
    addEventListener("hashchange", () => routeInUrl() === this.known || this.follow(), { signal });
  }

  follow() {
    this.open((this.known = routeInUrl()));
  }

  /**
   * @param {Frame} frame
   * @param {boolean} hasDialog
   */
  write(frame, hasDialog) {
    this.owesEntry ||= frame.new_entry;
    if (this.afterStep) return void (this.afterStep = () => this.write(frame, hasDialog));
    // A link that was just followed must not be written over, even before its event has come.
    if (frame.route === null || routeInUrl() !== this.known) return;
    const url = `#${frame.route}`;
    try {
      if (this.dialog === undefined) {
        this.writeEntry(url, hasDialog);
      } else if (hasDialog) {
        if (frame.route !== this.known) history.replaceState(history.state, "", url);
      } else if (this.owesEntry) {
        // What was set in the dialog before its last action is a place to come back to.
        const keepsSettings = frame.new_entry && history.state?.over !== `#${this.known}`;
        history.replaceState(null, "", keepsSettings ? undefined : url);
        if (keepsSettings) history.pushState(null, "", url);
        [this.dialog, this.owesEntry] = [undefined, false];
      } else {
        // The address is right at once, for whoever reloads or copies it before the step arrives.
        history.replaceState(history.state, "", url);
        this.afterStep = () => this.write(frame, false);
        history.back();
      }
      this.known = routeInUrl();
    } catch {
      // Safari refuses a burst of changes; the next step writes the URL again.
    }
  }

  /**
   * @param {string} url
   * @param {boolean} hasDialog
   */
  writeEntry(url, hasDialog) {
    const hasMoved = url !== `#${this.known}`;
    if (hasMoved && this.owesEntry) history.pushState(null, "", url);
    else if (hasMoved && !hasDialog) history.replaceState(null, "", url);
    this.owesEntry = false;
    if (!hasDialog) return;
    const dialog = Math.random();
    history.replaceState({ beneath: dialog }, "");
    history.pushState({ dialog, over: url }, "", url);
    this.dialog = dialog;
  }
}
