import { Command, Option } from "commander";
import type { Side } from "../../formats/exchange/merge.ts";
import { synchronizeFiles } from "../../workspace/exchange/linked.ts";

interface Options {
  readonly source?: string;
  readonly prefer?: Side;
  readonly suggestions?: boolean;
}

function linkCommand(name: string, summary: string, writesBack: boolean): Command {
  return new Command(name)
    .description(summary)
    .argument("<file>", "a corpus file that was imported from ELAN or FLEx")
    .option("--source <file>", "the ELAN or FLEx file, if it has moved or is not linked yet")
    .addOption(
      new Option("--prefer <side>", "whose version wins where both sides changed a value").choices(["ours", "theirs"]),
    )
    .addHelpText("after", `\nExample:\n  glossator ${name} story.igt`)
    .action(async (path: string, { source, prefer, suggestions }: Options) => {
      const { notes, conflicts } = await synchronizeFiles(
        path,
        { writesBack, prefer, wantsAutomatic: suggestions },
        source,
      );
      for (const note of notes) console.error(note);
      if (conflicts > 0)
        console.error(
          "In a conflict each file keeps its own version. Make them agree, or add --prefer ours or --prefer theirs.",
        );
    });
}

export const refresh = linkCommand(
  "refresh",
  "bring in what changed in the linked ELAN or FLEx file, keeping your own work",
  false,
);

export const writeBack = linkCommand(
  "write-back",
  "refresh, and write your decisions into the linked file, with a backup",
  true,
).option("--suggestions", "also write automatic values, marked as such");
