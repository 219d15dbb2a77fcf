/** The messages behind importing, exporting and linked files. */
import { RequestType, RequestType0 } from "vscode-languageserver-protocol";
import type { Place } from "../protocol.ts";

/** The ELAN tier that the user chose for each field. */
type Tiers = Readonly<Record<string, string>>;

export interface TierOffer {
  /** The tiers that each field would be read from. */
  readonly roles: readonly { readonly role: string; readonly tiers: readonly string[] }[];
  /** `name` leaves out the speaker. */
  readonly tiers: readonly { readonly id: string; readonly name: string; readonly sample: string }[];
}

/** Null for a file that has no tiers. */
export const tierOfferRequest = new RequestType<{ uri: string; tiers: Tiers }, TierOffer | null, void>(
  "glossator/tierOffer",
);

/** The target's extension gives its format. Answers with what the user should be told. */
export const importRequest = new RequestType<{ source: string; target: string; tiers: Tiers }, string[], void>(
  "glossator/import",
);

export interface ExportFormat {
  readonly name: string;
  readonly title: string;
  readonly extension: string;
  readonly marksSuggestions: boolean;
}

export const exportFormatsRequest = new RequestType0<ExportFormat[], void>("glossator/exportFormats");

export interface ExportParams {
  readonly uri: string;
  readonly to: string;
  readonly target: string;
  readonly withSuggestions: boolean;
}

/** Answers with what the format could not hold. */
export const exportRequest = new RequestType<ExportParams, string[], void>("glossator/export");

export interface SynchronizeParams {
  readonly uri: string;
  readonly writesBack: boolean;
  readonly prefer?: "ours" | "theirs";
}

export interface Outcome {
  readonly notes: readonly string[];
  readonly conflicts: number;
}

/** Works on the file as it is saved. */
export const synchronizeRequest = new RequestType<SynchronizeParams, Outcome, void>("glossator/synchronize");

/** The selected sentences in another format. */
export const copyRequest = new RequestType<Place & { format: string }, { text: string; notes: string[] } | null, void>(
  "glossator/copy",
);
