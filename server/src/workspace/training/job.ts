import type { Resources } from "../../corpus/resources.ts";
import type { Setup } from "../../layers/task.ts";
import type { Parcel } from "./parcel.ts";
import type { Result } from "./result.ts";

/** All that a worker needs to run one task. */
export interface Job {
  readonly task: string;
  readonly setup: Setup;
  readonly seed: number;
  readonly inputs: readonly Result[];
  readonly sentences: Parcel;
  readonly helpers: readonly { readonly language: string; readonly sentences: Parcel }[];
  readonly resources: Resources;
  /** The key of the result that the sender has; the worker sends no bytes if it is still right. */
  readonly knownKey?: string;
  /** Shared: set to 1 to stop the job. */
  readonly stop: Int32Array;
}

export interface Outcome {
  readonly key: string;
  readonly bytes?: Uint8Array;
}

export interface Progress {
  readonly done: number;
  readonly objective?: number;
}
