import type { Random } from "./random.ts";

/**
 * Chinese-restaurant counts for a Pitman-Yor process over dishes numbered from 0; with no discount it is a
 * Dirichlet process. Tables are kept, so that one restaurant can be the base of another.
 */
export class Restaurant {
  customers = 0;
  tables = 0;
  /** The size of each table that serves a dish. */
  private readonly seating = new Map<number, { customers: number; readonly tables: number[] }>();

  constructor(
    public concentration: number,
    public discount = 0,
  ) {}

  countOf(dish: number): number {
    return this.seating.get(dish)?.customers ?? 0;
  }

  /** The chance that the next customer orders `dish`, whose base probability is `base`. */
  probability(dish: number, base: number): number {
    const served = this.seating.get(dish);
    const old = served ? served.customers - this.discount * served.tables.length : 0;
    return (old + (this.concentration + this.discount * this.tables) * base) / (this.customers + this.concentration);
  }

  /** Seats a customer, and tells whether that opened a table. */
  add(dish: number, base: number, random: Random): boolean {
    let served = this.seating.get(dish);
    if (!served) this.seating.set(dish, (served = { customers: 0, tables: [] }));
    const old = served.customers - this.discount * served.tables.length;
    let left = random.uniform() * (old + (this.concentration + this.discount * this.tables) * base);
    this.customers++;
    served.customers++;
    for (let table = 0; table < served.tables.length; table++) {
      if ((left -= served.tables[table] - this.discount) < 0) {
        served.tables[table]++;
        return false;
      }
    }
    served.tables.push(1);
    this.tables++;
    return true;
  }

  /** Removes a customer of `dish`, and tells whether that closed a table. */
  remove(dish: number, random: Random): boolean {
    const served = this.seating.get(dish);
    if (!served) throw new Error(`no customer has dish ${dish}`);
    let table = 0;
    for (let left = random.below(served.customers); (left -= served.tables[table]) >= 0;) table++;
    this.customers--;
    if (--served.customers === 0) this.seating.delete(dish);
    if (--served.tables[table] > 0) return false;
    served.tables.splice(table, 1);
    this.tables--;
    return true;
  }
}
