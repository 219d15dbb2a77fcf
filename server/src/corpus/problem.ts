export type Severity = "error" | "warning" | "hint";

/** Something wrong at a place in a text. Lines count from 0, from the start of the text that was read. */
export interface Problem {
  readonly line: number;
  /** UTF-16 columns; the whole line when absent. */
  readonly start?: number;
  readonly end?: number;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  /** Text to put in place of the marked part, where the fix is certain. */
  readonly fix?: { readonly title: string; readonly text: string };
}

/** A fault in the user's input that stops the job. The message gives the file, the line and the cause. */
export class InputError extends Error {
  /** `line` counts from 1. */
  constructor(cause: string, file?: string, line?: number) {
    const place = [file, line].filter((part) => part !== undefined).join(":");
    super(place ? `${place}: ${cause}` : cause);
    this.name = "InputError";
  }
}
