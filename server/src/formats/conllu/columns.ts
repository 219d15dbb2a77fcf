/** The field in each column. `id`, `form` and `misc` are parts of the word itself. */
export type Columns = readonly string[];

export const STANDARD_COLUMNS: Columns = "id form lemma upos xpos feats head deprel deps misc".split(" ");

const MWE_COLUMN = "PARSEME:MWE";

/** The columns that a CoNLL-U Plus file declares. A project's own column is a field under its own name. */
export function declaredColumns(head: string): Columns {
  const names = /^\uFEFF?#\s*global\.columns\s*=(.*)/im.exec(head)?.[1].trim().split(/\s+/);
  if (!names) return STANDARD_COLUMNS;
  return names.map((name) => {
    if (name.toUpperCase() === MWE_COLUMN) return "mwe";
    return STANDARD_COLUMNS.includes(name.toLowerCase()) ? name.toLowerCase() : name;
  });
}

export function columnName(field: string): string {
  return field === "mwe" ? MWE_COLUMN : field.toUpperCase();
}
