import type { Evidence, Setup, Task } from "../../layers/task.ts";
import { fromBytes } from "./bytes.ts";

/** What a task computed, with all that it was computed from. Threads share the bytes. */
export interface Result {
  readonly task: string;
  /** A hash of all its inputs. */
  readonly key: string;
  readonly bytes: Uint8Array;
  readonly inputs: readonly Result[];
}

const views = new WeakMap<Result, unknown>();

export function openResult<View>(task: Task<unknown, View>, result: Result): View {
  if (!views.has(result)) views.set(result, task.open(fromBytes(result.bytes), evidenceFrom(result.inputs)));
  return views.get(result) as View;
}

export function evidenceFrom(inputs: readonly Result[]): Evidence {
  const use = <View>(task: Task<unknown, View>): View | undefined => {
    const result = inputs.find((input) => input.task === task.name);
    return result && openResult(task, result);
  };
  return {
    use,
    need(task) {
      const view = use(task);
      if (view === undefined)
        throw new Error(`"${task.name}" was asked for by a task that does not list it in its needs`);
      return view;
    },
  };
}

export function dependenciesOf(task: Task, setup: Setup): Task[] {
  return [...(task.needs?.(setup) ?? []), ...(task.uses?.(setup) ?? [])];
}

/** These tasks and all that they depend on, each after its dependencies. */
export function taskGraph(tasks: readonly Task[], setup: Setup): Task[] {
  const ordered = new Map<string, Task>();
  const visit = (task: Task): void => {
    if (ordered.has(task.name)) return;
    dependenciesOf(task, setup).forEach(visit);
    ordered.set(task.name, task);
  };
  tasks.forEach(visit);
  return [...ordered.values()];
}
