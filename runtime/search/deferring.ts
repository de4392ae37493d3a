// A searchable toolset for the APIs that load tools themselves. The model then calls each tool by its own name and schema.

import { answerCalls } from "../call/answer.js";
import type { AnyTool } from "../call/any-tool.js";
import { isObject } from "../json/values.js";
import type { forAnthropic } from "../providers/anthropic.js";
import type { Deferring } from "../providers/deferred.js";
import type { forOpenAIResponses } from "../providers/openai-responses.js";
import { checkCall } from "../tools/check-call.js";
import { toolset } from "../tools/toolset.js";
import type { Toolset } from "../tools/toolset-types.js";
import { type Finder, SEARCH_SCHEMA, searchTool } from "./finder.js";

interface Deferred {
  anthropic: Deferring<typeof forAnthropic<unknown>>;
  responses: Deferring<typeof forOpenAIResponses<unknown>>;
}

export function deferring(finder: Finder): Deferred {
  const nameOf = (tool: AnyTool): string => tool.openai.function.name;
  const search = searchTool(finder, (found) => found.map(nameOf).join("\n"));
  const hiddenNames = (): Set<string> => new Set(finder.hidden.map(nameOf));

  return {
    anthropic(forAnthropic, options) {
      const hidden = hiddenNames();
      const base = forAnthropic(toolset(finder.always, search, finder.hidden) as Toolset, {
        ...options,
        fields: (tool) => ({ ...options?.fields?.(tool), ...(hidden.has(nameOf(tool)) && { defer_loading: true }) }),
      });
      return {
        ...base,
        async run(response, settings) {
          const messages = await base.run(response, settings);
          const searches = response.content.flatMap((block) =>
            "name" in block && block.name === SEARCH_SCHEMA.name && "id" in block ? block.id : [],
          );
          for (const result of messages.flatMap(({ content }) => content)) {
            const isSearch = searches.includes(result.tool_use_id) && !result.is_error;
            const names = isSearch
              ? String(result.content)
                  .split("\n")
                  .filter((name) => hidden.has(name))
              : [];
            if (names.length > 0)
              Object.assign(result, { content: names.map((tool_name) => ({ type: "tool_reference", tool_name })) });
          }
          return messages;
        },
      };
    },

    responses(forOpenAIResponses, options) {
      const hidden = hiddenNames();
      const base = forOpenAIResponses(toolset(finder.always, finder.hidden) as Toolset, options);
      const definitions = new Map(base.tools.map((tool) => [tool.name, { ...tool, defer_loading: true }]));
      const { description, parameters } = SEARCH_SCHEMA;
      const declared = {
        type: "tool_search",
        execution: "client",
        description,
        parameters: { ...parameters, additionalProperties: false },
      };
      return {
        ...base,
        tools: [...base.tools.filter(({ name }) => !hidden.has(name)), declared as never],
        async run(response, settings) {
          const results = await base.run(response, settings);
          const calls = (response.output as unknown[])
            .filter(isObject)
            .filter(({ type, execution }) => type === "tool_search_call" && execution !== "server")
            .map((item) => ({ name: SEARCH_SCHEMA.name, id: item.call_id as string, arguments: item.arguments }));
          const checked = calls.map((call) => checkCall(toolset(search), call, settings ?? {}));
          const answers = await answerCalls(checked, settings ?? {});
          const outputs = answers.map(({ failed, text }, index) => ({
            type: "tool_search_output",
            call_id: calls[index]?.id,
            execution: "client",
            tools: failed ? [] : text.split("\n").flatMap((name) => definitions.get(name) ?? []),
          }));
          return [...(outputs as never[]), ...results];
        },
      };
    },
  };
}
