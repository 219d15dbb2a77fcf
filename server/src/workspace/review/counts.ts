/** How often each value is decided in each context. */
export class Counts {
  private readonly contexts = new Map<string, { total: number; readonly values: Map<string, number> }>();

  add(context: string, value: string): void {
    const counts = this.contexts.get(context) ?? { total: 0, values: new Map<string, number>() };
    if (counts.total++ === 0) this.contexts.set(context, counts);
    counts.values.set(value, (counts.values.get(value) ?? 0) + 1);
  }

  count(context: string, value: string): number {
    return this.contexts.get(context)?.values.get(value) ?? 0;
  }

  total(context: string): number {
    return this.contexts.get(context)?.total ?? 0;
  }

  share(context: string, value: string): number {
    return this.count(context, value) / this.total(context);
  }
}
