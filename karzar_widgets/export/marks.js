/** A recorded quiz's last screen knows no marks, so the file remembers the first verdict that it showed for each question. */

export class Marks {
  /** @type {Map<string, string>} */
  first = new Map();

  /** Takes note of a screen, and gives it back with the marks filled in. @param {string} html */
  seen(html) {
    const question = / data-question="(\d+)"/.exec(html)?.[1];
    const verdict = / data-verdict="(\w+)"/.exec(html)?.[1];
    if (question && verdict && !this.first.has(question)) this.first.set(question, verdict);
    const right = [...this.first.values()].filter((each) => each === "right").length;
    return html
      .replace(/ data-mark="\w+" data-of="(\d+)"/g, (_, number) => ` data-mark="${this.first.get(number) ?? "none"}" data-of="${number}"`)
      .replace(/ data-score="0">۰/, ` data-score="${right}">${right.toLocaleString("fa")}`);
  }
}
