const PRONOUNS: Record<string, string> = {
  she: "Gender=Fem|Number=Sing|Person=3|PronType=Prs",
  they: "Number=Plur|Person=3|PronType=Prs",
};
const TAGS: Record<string, string> = {
  root: "VERB",
  advcl: "VERB",
  det: "DET",
  case: "ADP",
  mark: "SCONJ",
  aux: "AUX",
};

function rowOf(word: string, at: number) {
  const [form, head, deprel, misc = "_"] = word.split("/");
  const tag = TAGS[deprel.split(":")[0]] ?? (form in PRONOUNS ? "PRON" : /^[A-Z]/.test(form) ? "PROPN" : "NOUN");
  const number = form.endsWith("s") ? "Number=Plur" : "Number=Sing";
  const feats = PRONOUNS[form] ?? (tag === "NOUN" || tag === "PROPN" ? number : "_");
  return [at + 1, form, form, tag, "_", feats, head, deprel, "_", misc].join("\t");
}

/** CoNLL-U from lines of `form/head/deprel/misc`. A line that starts with § starts a document. */
export function parsed(fixture: string) {
  const lines = fixture.trim().split(/\s*\n\s*/);
  return lines
    .map((line, at) => {
      const comments = [...(line.startsWith("§") ? [`# newdoc id = d${at}`] : []), `# sent_id = ${at + 1}`];
      return `${[...comments, ...line.replace("§ ", "").split(" ").map(rowOf)].join("\n")}\n\n`;
    })
    .join("");
}

/** The values of a MISC key on the words with this form. */
export function miscOf(text: string, form: string, key: string) {
  const rows = text.split(/\r?\n/).map((line) => line.split("\t"));
  const items = rows.filter((cells) => cells[1] === form).map((cells) => cells[9].split("|"));
  return items.map((misc) => misc.find((item) => item.startsWith(`${key}=`))?.slice(key.length + 1));
}
