/** The field in each column. `id`, `form` and `misc` are parts of the word itself. */
export type Columns = readonly string[];

export const STANDARD_COLUMNS: Columns = "id form lemma upos xpos feats head deprel deps misc".split(" ");

/** CoNLL-U Plus gives each further column a namespace. */
const FURTHER_COLUMNS = new Map([
  ["mwe", "PARSEME:MWE"],
  ["tree", "GLOSSATOR:TREE"],
  ["brackets", "GLOSSATOR:BRACKETS"],
]);

/** The columns that a CoNLL-U Plus file declares. A project's own column is a field under its own name. */
export function declaredColumns(head: string): Columns {
  const names = /^\uFEFF?#\s*global\.columns\s*=(.*)/im.exec(head)?.[1].trim().split(/\s+/);
  if (!names) return STANDARD_COLUMNS;
  return names.map((name) => {
    const field = [...STANDARD_COLUMNS, ...FURTHER_COLUMNS.keys()].find(
      (each) => columnName(each) === name.toUpperCase(),
    );
    return field ?? name;
  });
}

export function columnName(field: string): string {
  return FURTHER_COLUMNS.get(field) ?? (STANDARD_COLUMNS.includes(field) ? field.toUpperCase() : field);
}
