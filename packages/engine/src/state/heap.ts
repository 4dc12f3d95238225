/** A binary heap whose top is the item that comes `before` all others. */
export class Heap<T> {
  readonly #items: T[] = [];
  readonly #before: (a: T, b: T) => boolean;

  constructor(before: (a: T, b: T) => boolean) {
    this.#before = before;
  }

  peek(): T | undefined {
    return this.#items[0];
  }

  push(item: T): void {
    let index = this.#items.length;
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (!this.#before(item, this.#at(parent))) break;
      this.#items[index] = this.#at(parent);
      index = parent;
    }
    this.#items[index] = item;
  }

  pop(): T | undefined {
    const top = this.#items[0];
    const last = this.#items.pop();
    const size = this.#items.length;
    if (last === undefined || size === 0) return top;

    let index = 0;
    for (let child = 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size && this.#before(this.#at(child + 1), this.#at(child))) child += 1;
      if (!this.#before(this.#at(child), last)) break;
      this.#items[index] = this.#at(child);
      index = child;
    }
    this.#items[index] = last;
    return top;
  }

  #at(index: number): T {
    return this.#items[index] as T;
  }
}
