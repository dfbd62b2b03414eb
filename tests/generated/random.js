// Seeded choices. A seed gives the same sequence on every machine.

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed, 0x2c1b3c6d) ^ 0x5bd1e995;
  }

  /** @param {number} bound */
  below(bound) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % bound;
  }

  /**
   * @param {number} least
   * @param {number} most
   */
  between(least, most) {
    return least + this.below(most - least + 1);
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(100) < percent;
  }

  /**
   * @template Item
   * @param {readonly Item[]} items
   */
  pick(items) {
    return items[this.below(items.length)];
  }

  /** @param {string} words separated by spaces */
  word(words) {
    return this.pick(words.split(" "));
  }

  /**
   * Makes one of the choices, each as often as its weight says. A weight of false rules a choice out.
   * @template Result
   * @param {[number | false, () => Result][]} choices
   */
  choose(choices) {
    let ticket = this.below(choices.reduce((total, [weight]) => total + Number(weight), 0));
    for (const [weight, make] of choices) {
      ticket -= Number(weight);
      if (ticket < 0) return make();
    }
    throw new Error("No choice has any weight.");
  }
}
