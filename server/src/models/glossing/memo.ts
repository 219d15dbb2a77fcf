const MOST_REMEMBERED = 20_000;

/** Keeps answers by key, and starts afresh when it is full. In an inner loop that is far cheaper than tracking their use. */
export class Memo<Key, Answer> {
  private readonly known = new Map<Key, Answer>();

  get(key: Key, find: (key: Key) => Answer): Answer {
    let answer = this.known.get(key);
    if (answer !== undefined) return answer;
    if (this.known.size >= MOST_REMEMBERED) this.known.clear();
    this.known.set(key, (answer = find(key)));
    return answer;
  }

  clear(): void {
    if (this.known.size > 0) this.known.clear();
  }
}

/** For a pure function that meets the same texts again and again. */
export function memoised<Answer>(find: (text: string) => Answer): (text: string) => Answer {
  const memo = new Memo<string, Answer>();
  return (text) => memo.get(text, find);
}
