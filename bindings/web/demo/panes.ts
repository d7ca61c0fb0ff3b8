/** Drawing results. A user's words go in only as text nodes. */

import type { Result, Word } from "unfalter";

const NEAR_END_PX = 40;

function tag(name: string, className: string, ...content: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(name), { className });
  element.append(...content);
  return element;
}

function drawn(word: Word): HTMLElement {
  if (word.parts.length > 0) {
    return tag("span", "", ...word.parts.map(drawn));
  }
  const element = tag(word.removed ? "del" : "span", word.state, word.text);
  if (word.label !== null && word.confidence !== null) {
    const guard = word.guard === null ? "" : `, kept by the ${word.guard} guard`;
    element.title = `${word.label}, ${Math.round(100 * word.confidence)}% sure${guard}`;
  }
  return element;
}

/** The words that were heard and the text to show, with a paragraph in each for each segment. */
export class Panes {
  readonly #heard: HTMLElement;
  readonly #shown: HTMLElement;
  #isOpen = false;

  constructor(heard: HTMLElement, shown: HTMLElement) {
    this.#heard = heard;
    this.#shown = shown;
  }

  show({ words, text, committed, final }: Result): void {
    const heard = tag("p", "");
    for (const word of words) {
      heard.append(drawn(word), " ");
    }
    const open = tag("span", "tentative", text.slice(committed.length));
    this.#place(this.#heard, heard);
    this.#place(this.#shown, tag("p", "committed", committed, open));
    this.#isOpen = !final;
  }

  clear(): void {
    this.#heard.replaceChildren();
    this.#shown.replaceChildren();
  }

  /** The pane follows the newest words, unless its reader has scrolled back. */
  #place(pane: HTMLElement, paragraph: HTMLElement): void {
    const follows = pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_END_PX;
    if (this.#isOpen) {
      pane.lastElementChild?.remove();
    }
    pane.append(paragraph);
    if (follows) {
      pane.scrollTop = pane.scrollHeight;
    }
  }
}
