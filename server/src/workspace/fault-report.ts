/** An unexpected error as it may be logged or passed on: its kind and its place, since its message may quote the corpus. */
export function faultReport({ message, stack = "" }: Error): string {
  const calls = stack.slice(stack.indexOf(message) + message.length).match(/^ {4}at .*/gm) ?? [];
  return [/^\w*/.exec(stack)![0], ...calls].join("\n");
}

export function logFault(error: Error): void {
  console.error(faultReport(error));
}
