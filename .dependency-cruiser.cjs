const folders = (names) => `^server/src/(${names})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid(
      "corpus-stands-alone",
      { path: folders("corpus") },
      { path: folders("models|formats|layers|workspace|lsp|cli") },
    ),
    forbid("models-are-pure", { path: folders("models") }, { path: folders("formats|layers|workspace|lsp|cli") }),
    forbid("models-know-no-files", { path: folders("models|layers") }, { dependencyTypes: ["core"] }),
    forbid("formats-know-no-layers", { path: folders("formats") }, { path: folders("layers|workspace|lsp|cli") }),
    forbid("layers-know-no-formats", { path: folders("layers") }, { path: folders("formats|workspace|lsp|cli") }),
    forbid("workspace-knows-no-interface", { path: folders("workspace") }, { path: folders("lsp|cli") }),
    forbid("lsp-knows-no-cli", { path: folders("lsp") }, { path: folders("cli") }),
    forbid(
      "client-sees-the-protocol",
      { path: "^client/" },
      // Both sides write percentages and draw arcs.
      { path: "^server/", pathNot: "^server/src/(protocol|corpus/percent|corpus/arc-levels)\\.ts$" },
    ),
    forbid("server-knows-no-editor", { path: "^server/" }, { path: "^client/|^vscode$" }),
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
