/** Not by `reduce`, which on an old page may be Prototype.js's. */
export function totalOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}
