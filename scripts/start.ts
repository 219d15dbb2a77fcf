/** `npm start`: opens the demo in the first editor that it finds. With `--prepare` it only makes the demo. */
import { execFileSync, execSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { DEMO_FILE, DEMO_FOLDER, makeDemo } from "./demo.ts";
import { findCodeServer, findProgram, hostIn, pageAddress, prepareCodeServer } from "./editors.ts";

function openInCodeServer(command: readonly string[]): void {
  execSync("npm run package", { stdio: "inherit" });
  const { program, args, env } = prepareCodeServer(command, resolve(".demo/editor"), resolve("glossator.vsix"));
  // The editor has a terminal, so other users of this machine must not get in.
  const password = randomUUID();
  const server = spawn(program, [...args, "--auth", "password"], {
    env: { ...env, PASSWORD: password },
    stdio: ["ignore", "pipe", "inherit"],
  });
  server.stdout.on("data", (output: Buffer) => {
    const host = hostIn(output.toString());
    if (!host) return;
    const address = pageAddress(host, resolve(DEMO_FOLDER), { openFile: resolve(DEMO_FILE) });
    console.log(
      `\nOpen this address in a browser:\n${address}\n\nThe password is ${password}\nCtrl+C stops the editor.`,
    );
  });
}

function start(): void {
  const desktop = findProgram("code", "codium");
  const codeServer = findCodeServer();
  if (desktop) {
    execSync(`"${desktop}" --new-window --extensionDevelopmentPath="${resolve()}" ${DEMO_FOLDER} ${DEMO_FILE}`, {
      stdio: "inherit",
    });
  } else if (codeServer) {
    openInCodeServer(codeServer);
  } else {
    execFileSync(process.execPath, ["dist/cli.js", "annotate", DEMO_FILE, "--layers", "upos,mseg"], {
      stdio: "inherit",
    });
    console.log(
      "That was the demo with Glossator's guesses. To accept and fix them, install an editor and run `npm start` again:",
    );
    console.log("VS Code (https://code.visualstudio.com), VSCodium (https://vscodium.com) or code-server.");
  }
}

makeDemo();
if (!process.argv.includes("--prepare")) start();
