import { Command, Option } from "commander";

export const lsp = new Command("lsp")
  .description("serve suggestions to an editor over the Language Server Protocol")
  .option("--stdio", "talk over standard input and output (the default)")
  .addOption(new Option("--clientProcessId <id>").hideHelp())
  .addHelpText("after", "\nExamples:\n  glossator lsp --stdio")
  .action(async () => (await import("../../lsp/server.ts")).serve());
