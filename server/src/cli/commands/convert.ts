import { existsSync } from "node:fs";
import { extname } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { InputError } from "../../corpus/problem.ts";
import type { Converter } from "../../formats/exchange/converter.ts";
import { CONVERTERS } from "../../formats/exchange/converters.ts";
import { TIER_ROLES } from "../../formats/exchange/elan/voices.ts";
import { plainText } from "../../formats/exchange/parallel.ts";
import { convertFile } from "../../workspace/exchange/conversion.ts";
import { saveConversion } from "../../workspace/exchange/linked.ts";
import { writeResult } from "../io.ts";
import { fileCommand, repeated, type FileOptions } from "../options.ts";

interface Options extends FileOptions {
  readonly to?: Converter;
  readonly from?: Converter;
  readonly force?: boolean;
  readonly suggestions?: boolean;
  readonly language?: string;
  readonly tier?: Record<string, string>;
  readonly translation?: string[];
  readonly links?: string;
  readonly lexicon?: string;
}

const OTHER_NAMES: Readonly<Record<string, string>> = {
  gb4e: "latex",
  tex: "latex",
  txt: "text",
  elan: "eaf",
  flex: "flextext",
  conll: "conllx",
  conlluplus: "conllup",
};
const isRead = (converter: Converter): boolean => converter.read !== undefined || converter === plainText;
const isWritten = (converter: Converter): boolean => converter.writer !== undefined;

function formatAmong(converters: readonly Converter[]): (given: string) => Converter {
  return (given) => {
    const plain = (name: string): string => name.toLowerCase().replace(/[-._]/g, "");
    const found = converters.find(({ name }) => plain(name) === (OTHER_NAMES[plain(given)] ?? plain(given)));
    if (!found) throw new InvalidArgumentError(`The formats are ${converters.map(({ name }) => name).join(", ")}.`);
    return found;
  };
}

function tierChoice(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, role, name] = /^(\w+)=(.+)$/.exec(given) ?? [];
  if (!TIER_ROLES.includes(role))
    throw new InvalidArgumentError(`Write FIELD=TIER, where FIELD is one of ${TIER_ROLES.join(", ")}.`);
  return { ...earlier, [role]: name };
}

function formatNamedBy(output = ""): Converter {
  const extension = extname(output).toLowerCase();
  const named = CONVERTERS.filter((converter) => isWritten(converter) && converter.extensions[0] === extension);
  // Of the formats that share `.csv` or `.tex` the first is the usual one, but `.txt` has none.
  if (named.length > 0 && !named.includes(plainText)) return named[0];
  throw new InputError("name the format to write with --to; glossator convert --help lists them");
}

async function run(path: string, options: Options): Promise<void> {
  const { output, force, tier: tiers, translation: translations, suggestions: wantsAutomatic } = options;
  const to = options.to ?? formatNamedBy(output);
  if (output !== undefined && !force && existsSync(output))
    throw new InputError("this file exists; add --force to replace it", output);
  const conversion = await convertFile(path, to, { ...options, tiers, translations, wantsAutomatic });
  if (output === undefined) await writeResult(conversion.text, options);
  else await saveConversion(output, to, conversion, options.outputStamp);
  for (const note of conversion.context.notes.lines) console.error(note);
}

const FORMAT_LIST = CONVERTERS.toSorted((a, b) => a.name.localeCompare(b.name)).map(
  (converter) =>
    `  ${converter.name.padEnd(17)}${isRead(converter) ? "in" : "  "} ${isWritten(converter) ? "out" : "   "}  ${converter.title}`,
);

export const convert: Command = fileCommand(
  "convert",
  "write a file in another format, and say what that format cannot hold",
  [
    "convert story.eaf -o story.igt",
    "convert story.eaf --to conllu --tier text=utterance --tier translation=English",
    "convert story.igt --to latex",
  ],
)
  .argument("<file>", "the file to convert")
  .option(
    "--to <format>",
    "the format to write, where the name after -o does not tell",
    formatAmong(CONVERTERS.filter(isWritten)),
  )
  .option(
    "--from <format>",
    "the file's format, where its name and content do not tell",
    formatAmong(CONVERTERS.filter(isRead)),
  )
  .option("--force", "replace the output file if it exists")
  .option("--suggestions", "also write the file's automatic values, marked as such")
  .option("--language <code>", "the language of the text")
  .option("--tier <field=tier>", "the ELAN tier or tier type for a field; may be repeated", tierChoice)
  .option("--translation <file>", "a translation with one line for each sentence; may be repeated", repeated)
  .option("--links <file>", "word links to the first translation, as lines of i-j")
  .option("--lexicon <file>", "a LIFT or Toolbox lexicon whose entries the morphemes are linked to")
  .addHelpText("after", `\nFormats:\n${FORMAT_LIST.join("\n")}`)
  .action(run);
