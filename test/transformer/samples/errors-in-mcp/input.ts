import { type Caller, tool } from "toolsig";

export const ownResult = tool((id: string) => ({ content: [{ type: "text", text: `No order ${id}` }], isError: true }));

export const callerInArguments = tool((input: { id: string; caller: Caller }) => input.id);
