/** CoNLL-U from lines of words such as `dog/NOUN/3/nsubj/3:nsubj`, whose later parts may be left out. */
export function trees(fixture: string) {
  const sentences = fixture.trim().split(/\s*\n\s*/);
  return sentences
    .map((line) => {
      const [source, translation] = line.split(" = ");
      const rows = source.split(" ").map((word, at) => {
        const [form, upos, head, deprel, deps] = word.split("/");
        return [at + 1, form, "", upos, "", "", head, deprel, deps, ""].map((cell) => cell || "_").join("\t");
      });
      return `${[...(translation ? [`# text_en = ${translation}`] : []), ...rows].join("\n")}\n\n`;
    })
    .join("");
}
