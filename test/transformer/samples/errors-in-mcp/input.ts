import { type Caller, tool } from "toolsig";

export const ownResult = tool((id: string) => id || { content: [{ type: "text", text: "No id" }], isError: true });

export const callerInArguments = tool((input: { id: string; caller: Caller }) => input.id);
