/** The messages that Glossator adds to the LSP. The client knows the server through this file alone. */
import {
  NotificationType,
  RequestType,
  RequestType0,
  type Position,
  type Range,
  type TextEdit,
} from "vscode-languageserver-protocol";

export * from "./protocol/exchange.ts";
export * from "./protocol/team.ts";
export * from "./protocol/workbench.ts";

export const PLAIN_LANGUAGE_ID = "corpustext";
export const LANGUAGE_IDS = ["conllu", "interlinear", "brackets", "labelled-words", PLAIN_LANGUAGE_ID];
export const ACCEPT_SENTENCE_KIND = "source.glossator.acceptSentence";
/** Takes one `DecideParams`, and has the server ask the editor to apply the edits. */
export const DECIDE_COMMAND = "glossator.decide";

/** The cursor in a known state of a document. The first selection is the main one. */
export interface Place {
  readonly uri: string;
  readonly version: number;
  readonly selections: readonly Range[];
  /** Names the words of the sentence at the cursor outright, in place of the selected ones. */
  readonly words?: readonly number[];
}

/** Without a layer, an intent means the layers being annotated. */
/** By layer, the value on show for each word. A model may change its mind before the key that accepts them arrives. */
export type Seen = Readonly<Record<string, readonly (string | null)[] | undefined>>;

export type Intent =
  | { readonly kind: "acceptSentence"; readonly seen?: Seen }
  | { readonly kind: "acceptWord"; readonly layer?: string; readonly seen?: Seen }
  | { readonly kind: "reject" | "confirm" | "correct"; readonly layer?: string }
  | { readonly kind: "set"; readonly layer: string; readonly value: string }
  | { readonly kind: "action"; readonly id: string; readonly answer?: string };

export interface DecideParams extends Place {
  readonly intent: Intent;
}

export interface FileEdits {
  readonly uri: string;
  /** The version that the edits fit; null for a file that is not open. */
  readonly version: number | null;
  readonly edits: TextEdit[];
}

export interface Decision {
  readonly changes: readonly FileEdits[];
  /** Where the cursor goes, in the text before the edits. */
  readonly next?: Position;
  /** Why nothing was done. */
  readonly notice?: string;
}

export const decideRequest = new RequestType<DecideParams, Decision, void>("glossator/decide");

/** Takes back a plain text's last decision, or makes it again. The answer is where that was, if there was one. */
export const travelRequest = new RequestType<{ uri: string; direction: "undo" | "redo" }, Position | null, void>(
  "glossator/travel",
);

export interface Offer {
  readonly value: string;
  readonly label?: string;
  readonly probability?: number;
  readonly meaning?: string;
}

export interface LayerOffers {
  readonly layer: string;
  readonly title: string;
  /** False where a value is one of those offered or none, as with links and changes of tokens. */
  readonly takesTyping: boolean;
  readonly current?: string;
  readonly offers: readonly Offer[];
}

export interface ActionOffer {
  readonly id: string;
  readonly title: string;
  readonly ask?: { readonly prompt: string; readonly choices?: readonly string[]; readonly initial?: string };
}

export interface Options {
  readonly form: string;
  /** The layer under the cursor first, then those being annotated. */
  readonly layers: readonly LayerOffers[];
  readonly actions: readonly ActionOffer[];
}

/** What can be chosen and done at the cursor. */
export const optionsRequest = new RequestType<Place, Options | null, void>("glossator/options");

export const nextDoubtRequest = new RequestType<Place, Position | null, void>("glossator/nextDoubt");

export interface Highlight {
  readonly pieces: readonly Range[];
  readonly isDecided: boolean;
  /** 0 for most; a phrase that overlaps another gets the next number. */
  readonly depth: number;
}

export const highlightsRequest = new RequestType<{ uri: string; range: Range }, Highlight[], void>(
  "glossator/highlights",
);

export interface LayerStatus {
  readonly name: string;
  readonly title: string;
  readonly isShown: boolean;
  /** Absent for a layer that accepting a sentence never writes. */
  readonly isAnnotated?: boolean;
}

export interface Status {
  readonly layers: readonly LayerStatus[];
  /** It has no tags, translations or word lists to start from. */
  readonly isBare: boolean;
  /** Absent when nothing is training. */
  readonly training?: { readonly titles: readonly string[]; readonly done: number };
}

export const statusRequest = new RequestType<{ uri: string }, Status | null, void>("glossator/status");

/** From the server: the status, or with `advice` the suggestions too, are worth asking for again. */
export const changedNotification = new NotificationType<{ advice: boolean }>("glossator/changed");

/** From the client: the user is now working in this file. */
export const focusNotification = new NotificationType<{ uri: string }>("glossator/focus");

export const whenIdleRequest = new RequestType0<null, void>("glossator/whenIdle");
