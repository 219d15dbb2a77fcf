/** Collapsed Gibbs sampling of colours. Beside the paper's move of one word, a pattern's whole tail can move at once. */
import type { Random } from "../math/random.ts";
import { highestBit, lowestBit, type Colouring } from "./colouring.ts";
import { LONGEST_STRETCH, oddsOfNewColour, WIDEST_SPAN } from "./prior.ts";

const NEW_COLOUR = -1;

/** The union of two colours that fit in one span, counted from the earlier one's first position. */
export function joinedShape(first: number, shape: number, otherFirst: number, otherShape: number): number {
  return first < otherFirst
    ? shape | (otherShape << (otherFirst - first))
    : otherShape | (shape << (first - otherFirst));
}

export class Sampler {
  private readonly weights = new Float64Array(2 * WIDEST_SPAN);
  private readonly hosts = new Int32Array(2 * WIDEST_SPAN);
  /** The stretch being coloured, and how many colours it has. */
  private start = 0;
  private end = 0;
  private colours = 0;

  constructor(
    private readonly colouring: Colouring,
    private readonly random: Random,
  ) {}

  /** Resamples the colour of each word of one sentence. */
  visit(sentence: number): void {
    const { text, shapes, firsts } = this.colouring;
    for (this.start = text.starts[sentence]; this.start < text.starts[sentence + 1]; this.start = this.end) {
      this.end = Math.min(this.start + LONGEST_STRETCH, text.starts[sentence + 1]);
      this.colours = 0;
      for (let at = this.start; at < this.end; at++) if (shapes[at] !== 0) this.colours++;
      for (let at = this.start; at < this.end; at++) {
        this.move(at, 1, this.end);
        const tail = shapes[firsts[at]] >> (at - firsts[at]);
        // A tail joins only colours that end before it, so that it is the same tail after the move.
        if (tail > 1) this.move(at, tail, at);
      }
    }
  }

  /** Takes a block of words out of its colour, and gives it a new colour or one that ends before `limit`. */
  private move(at: number, block: number, limit: number): void {
    const { colouring, hosts, weights } = this;
    const { shapes } = colouring;
    this.detach(at, block);
    hosts[0] = NEW_COLOUR;
    weights[0] =
      (colouring.weight(at, block, 0) / (colouring.colourCount + colouring.concentration)) *
      oddsOfNewColour(this.colours, this.end - this.start);
    let count = 1;
    const hostsEnd = Math.min(limit, at + WIDEST_SPAN);
    for (let host = Math.max(this.start, at + highestBit(block) - WIDEST_SPAN + 1); host < hostsEnd; host++) {
      const shape = shapes[host];
      if (shape === 0 || host + highestBit(shape) >= hostsEnd) continue;
      hosts[count] = host;
      weights[count++] =
        colouring.weight(Math.min(at, host), joinedShape(at, block, host, shape), 0) / colouring.weight(host, shape, 1);
    }
    this.attach(at, block, hosts[this.random.pick(weights, count)]);
  }

  private detach(at: number, block: number): void {
    const { colouring } = this;
    const first = colouring.firsts[at];
    const rest = colouring.shapes[first] & ~(block << (at - first));
    colouring.remove(first);
    if (rest === 0) this.colours--;
    else colouring.add(first + lowestBit(rest), rest >> lowestBit(rest));
  }

  private attach(at: number, block: number, host: number): void {
    const { colouring } = this;
    if (host === NEW_COLOUR) {
      this.colours++;
      colouring.add(at, block);
      return;
    }
    const shape = joinedShape(at, block, host, colouring.shapes[host]);
    colouring.remove(host);
    colouring.add(Math.min(at, host), shape);
  }
}
