/** A question as the words of its command line, with the text of each file that they name. */
export class Question {
  /** @param {string[]} words @param {Record<string, string>} [files] */
  constructor(words, files = {}) {
    this.words = [...words];
    this.files = { ...files };
  }

  /** The question that an address holds. @param {string} hash */
  static from(hash) {
    const fields = new URLSearchParams(hash.replace(/^#/, ""));
    const files = [...fields].filter(([key]) => key.startsWith("file:")).map(([key, text]) => [key.slice(5), text]);
    return new Question(fields.getAll("w"), Object.fromEntries(files));
  }

  get hash() {
    const files = Object.entries(this.files).map(([name, text]) => [`file:${name}`, text]);
    return `#${new URLSearchParams([...this.words.map((word) => ["w", word]), ...files])}`;
  }

  /** Every value of a flag; or, for a number, the word at that place. @param {string | number} key */
  all(key) {
    return this.words.filter((_, index) => (typeof key === "number" ? index === key : this.words[index - 1] === key));
  }

  /** @param {string | number} key */
  get(key) {
    return this.all(key)[0] ?? "";
  }

  /** Gives a flag these values, less the empty ones. @param {string | number} key @param {string[]} values */
  set(key, ...values) {
    if (typeof key === "number") {
      this.words[key] = values[0] ?? "";
      return;
    }
    const others = this.words.filter((word, index) => word !== key && this.words[index - 1] !== key);
    this.words = [...others, ...values.filter(Boolean).flatMap((value) => [key, value])];
  }

  /** Adds or removes a flag that takes no value. @param {string} flag @param {boolean} on */
  toggle(flag, on) {
    this.words = [...this.words.filter((word) => word !== flag), ...(on ? [flag] : [])];
  }
}
