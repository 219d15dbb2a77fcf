/** CoNLL-U from lines such as `el/DET perro ladra = the dog barks`, whose last part is an English translation. */
export function conllu(fixture: string) {
  const sentences = fixture
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line, at) => {
      const [source, translation] = line.split(" = ");
      const words = source.split(" ").map((word) => word.split(/\/(?=[A-Z]+$)/));
      const comments = [
        `sent_id = ${at + 1}`,
        `text = ${words.map(([form]) => form).join(" ")}`,
        ...(translation ? [`text_en = ${translation}`] : []),
      ];
      const rows = words.map(([form, tag = "_"], word) => [word + 1, form, "_", tag, ...Array(6).fill("_")].join("\t"));
      return `${[...comments.map((comment) => `# ${comment}`), ...rows].join("\n")}\n\n`;
    });
  return sentences.join("");
}

/** One column of every word, by its number from 0. */
export function column(text: string, index: number) {
  return text
    .split(/\r?\n/)
    .filter((line) => /^\d+\t/.test(line))
    .map((line) => line.split("\t")[index]);
}
