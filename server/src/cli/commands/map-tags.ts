import { Option } from "commander";
import { InputError } from "../../corpus/problem.ts";
import { filledValue, withEntry, type Word } from "../../corpus/sentence.ts";
import type { Block } from "../../formats/block.ts";
import { readTagMap } from "../../formats/resources/tag-map.ts";
import { openText } from "../../workspace/parts.ts";
import { readText } from "../../workspace/disk.ts";
import { readParts } from "../documents.ts";
import { writeResult } from "../io.ts";
import { fileCommand, type FileOptions } from "../options.ts";

const TAG_FIELDS = ["upos", "xpos"];

interface Options extends FileOptions {
  readonly map: string;
  readonly from: string;
  readonly to?: string;
}

/** A decision stays a decision, and an automatic value automatic. */
function withTag(word: Word, from: string, to: string, tag: string): Word {
  const isDecided = word.values[from] !== undefined;
  return {
    ...word,
    values: withEntry(word.values, to, isDecided ? tag : undefined),
    automatic: withEntry(word.automatic, to, isDecided ? undefined : tag),
  };
}

async function run(path: string, options: Options): Promise<void> {
  const { from, to = from } = options;
  const map = readTagMap(await readText(options.map, options.encoding), options.map);
  const file = await openText(path, options.encoding);
  let [tagged, kept] = [0, 0];
  const mapped = (word: Word, at: number, block: Block): Word => {
    const old = filledValue(word, from);
    if (old === undefined) return word;
    tagged++;
    const tag = map.get(old.normalize("NFC"));
    if (tag === undefined)
      throw new InputError(`the tag ${old} is not in ${options.map}`, path, block.layout().form(at).start.line + 1);
    if (to === from || word.values[to] === undefined) return withTag(word, from, to, tag);
    if (word.values[to] !== tag) kept++;
    return word;
  };
  async function* texts(): AsyncIterable<string> {
    // A part is held back until the next is read, so that a small file gives all of its result or none.
    let text = "";
    for await (const document of readParts(file, options)) {
      yield text;
      if (!document.dialect.holds(to)) throw new InputError(`this file has no place for ${to}`, path);
      document.sentencesOrFail(path);
      text = document.rewritten((sentence, block) => [
        { ...sentence, words: sentence.words.map((word, at) => mapped(word, at, block)) },
      ]);
    }
    if (tagged === 0) throw new InputError(`no word has a tag in ${from}; name the field with --from`, path);
    yield text;
  }
  await writeResult(texts(), options);
  if (kept > 0) console.error(`Kept ${kept} decided ${to} ${kept === 1 ? "tag" : "tags"} that the map would change.`);
}

export const mapTags = fileCommand("map-tags", "convert a corpus's tags to another tag set", [
  "map-tags corpus.conllu --map en-ptb.map -o coarse.conllu",
  "map-tags corpus.conllu --map ours-to-ud.map --from xpos --to upos",
])
  .argument("<file>", "the corpus file")
  .requiredOption("--map <file>", "a line for each tag, as OLD<TAB>NEW")
  .addOption(new Option("--from <field>", "the field that has the tags").choices(TAG_FIELDS).default("xpos"))
  .addOption(new Option("--to <field>", "the field to fill (default: the same)").choices(TAG_FIELDS))
  .action(run);
