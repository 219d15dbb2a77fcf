const MOST_REMEMBERED = 20_000;

/** Keeps answers by key, and starts afresh when it is full. In an inner loop that is far cheaper than tracking their use. */
export class Memo<Key, Answer> {
  private readonly known = new Map<Key, Answer>();

  constructor(private readonly most = MOST_REMEMBERED) {}

  get(key: Key, find: (key: Key) => Answer): Answer {
    return this.peek(key) ?? this.set(key, find(key));
  }

  peek(key: Key): Answer | undefined {
    return this.known.get(key);
  }

  set(key: Key, answer: Answer): Answer {
    if (this.known.size >= this.most) this.known.clear();
    this.known.set(key, answer);
    return answer;
  }

  clear(): void {
    if (this.known.size > 0) this.known.clear();
  }
}

const NUMBERS_KEPT = 4096;

/** The same for numbers under hashed keys, with no allocation. A new answer takes the place of an older one. */
export class NumberMemo {
  private readonly keys = new Int32Array(NUMBERS_KEPT);
  private readonly answers = new Float64Array(NUMBERS_KEPT);
  private readonly rounds = new Int32Array(NUMBERS_KEPT);
  private round = 1;

  /** NaN if it is not known. */
  get(key: number): number {
    const at = key & (NUMBERS_KEPT - 1);
    return this.keys[at] === key && this.rounds[at] === this.round ? this.answers[at] : NaN;
  }

  set(key: number, answer: number): number {
    const at = key & (NUMBERS_KEPT - 1);
    this.keys[at] = key;
    this.rounds[at] = this.round;
    return (this.answers[at] = answer);
  }

  clear(): void {
    this.round++;
  }
}

/** For a pure function that meets the same texts again and again. */
export function memoised<Answer>(find: (text: string) => Answer): (text: string) => Answer {
  const memo = new Memo<string, Answer>();
  return (text) => memo.get(text, find);
}
