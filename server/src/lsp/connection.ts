/** The connection to the editor, with the rules that hold for every message. */
import {
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  Message,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
  type Connection,
  type MessageStrategy,
  type MessageWriter,
} from "vscode-languageserver/node";
import { InputError } from "../corpus/problem.ts";
import { faultReport } from "../workspace/fault-report.ts";

type Call = (...args: unknown[]) => unknown;

const REFUSALS = {
  new: { code: ErrorCodes.ServerNotInitialized, message: "The server has not been initialized." },
  running: { code: ErrorCodes.InvalidRequest, message: "The server is initialized already." },
  shutDown: { code: ErrorCodes.InvalidRequest, message: "The server has been shut down." },
};

/** Before `initialize` and after `shutdown`, the LSP has a server refuse requests and drop all notifications but `exit`. */
function lifecycle(writer: MessageWriter): MessageStrategy {
  let stage: keyof typeof REFUSALS = "new";
  return {
    handleMessage(message, next) {
      if (Message.isNotification(message))
        return stage === "running" || message.method === "exit" ? next(message) : undefined;
      if (!Message.isRequest(message)) return next(message);
      if (stage !== (message.method === "initialize" ? "new" : "running")) {
        const refusal = { jsonrpc: message.jsonrpc, id: message.id, error: REFUSALS[stage] };
        return writer.write(refusal);
      }
      stage = message.method === "shutdown" ? "shutDown" : "running";
      return next(message);
    },
  };
}

/** A fault in the user's file or answer is their message. Any other goes to the editor's log, which must hold no corpus text. */
function explained(handler: Call): Call {
  return async (...args) => {
    try {
      return await handler(...args);
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      if (error instanceof InputError) throw new ResponseError(LSPErrorCodes.RequestFailed, error.message);
      throw new ResponseError(ErrorCodes.InternalError, faultReport(error as Error));
    }
  };
}

export function connect(): Connection {
  const writer = new StreamMessageWriter(process.stdout);
  const connection = createConnection(new StreamMessageReader(process.stdin), writer, {
    messageStrategy: lifecycle(writer),
  });
  // The library has no hook for errors, but each `on…` method takes its handler last.
  const methods = connection as unknown as Record<string, Call>;
  for (const name of Object.keys(connection).filter((key) => key.startsWith("on"))) {
    const listen = methods[name];
    methods[name] = (...args) => listen(...args.slice(0, -1), explained(args.at(-1) as Call));
  }
  process.stdin.on("end", () => process.exit());
  process.on("uncaughtException", (error) => {
    console.error(faultReport(error));
    process.exit(1);
  });
  return connection;
}
