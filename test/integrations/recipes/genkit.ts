import { tool as genkitTool } from "genkit";
import { adapt, type PendingCall, type Toolset } from "toolsig";

export const toGenkit = (tools: Toolset) =>
  adapt(tools).map((each) => {
    const { name, description } = each;
    const action = genkitTool({ name, description }, async (args, { context, abortSignal, interrupt, resumed }) => {
      const call = await each.needsApproval(args, { context });
      if (call && !resumed) interrupt({ call });
      const approved = (resumed as { call?: PendingCall } | undefined)?.call;
      return (await each.run(args, { context, signal: abortSignal, approved })).text;
    });
    // Given earlier, the schema would have Genkit end the whole run at a wrong call.
    action.__action.inputJsonSchema = each.jsonSchema;
    return action;
  });
