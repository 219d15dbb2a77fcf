import { ErrorCodes, Message, type MessageStrategy, type MessageWriter } from "vscode-languageserver";

const REFUSALS = {
  new: { code: ErrorCodes.ServerNotInitialized, message: "The server has not been initialized." },
  running: { code: ErrorCodes.InvalidRequest, message: "The server is initialized already." },
  shutDown: { code: ErrorCodes.InvalidRequest, message: "The server has been shut down." },
};

/** Before `initialize` and after `shutdown`, the LSP has a server refuse requests and drop all notifications but `exit`. */
export function lifecycle(writer: MessageWriter): MessageStrategy {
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
