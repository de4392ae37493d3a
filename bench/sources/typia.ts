import { constraintsOf, type ToolModel } from "../model/shapes.js";
import { capitalised } from "../model/tools.js";
import { quoted, resultOf, type Source, withDefault } from "./source.js";
import { argumentsName, docComment, membersOf, type Notation, RECEIPT } from "./typescript.js";

const NOTATION: Notation = {
  integer: 'number & tags.Type<"int32">',
  brands: (field) =>
    [...constraintsOf(field.shape), ...(field.default === undefined ? [] : [["default", field.default] as const])].map(
      ([keyword, value]) => `tags.${capitalised(keyword)}<${quoted(value)}>`,
    ),
};

const interfaceOf = ({ name, parameters }: ToolModel): string =>
  `export interface ${argumentsName(name)} ${membersOf(parameters, NOTATION)}`;

function methodOf(tool: ToolModel): string {
  const parameter = `{ ${tool.parameters.map(withDefault).join(", ")} }: ${argumentsName(tool.name)}`;
  return `${docComment([tool.description])}${tool.name}(${parameter}): Receipt {\n  return ${resultOf(tool)};\n}`;
}

export const TYPIA: Source = {
  name: "typia",
  plugin: { transform: "typia/lib/transform" },
  module: (tools) =>
    [
      'import typia, { type tags } from "typia";',
      RECEIPT,
      ...tools.map(interfaceOf),
      "export class Service {",
      ...tools.map(methodOf),
      "}",
      'export const tools = typia.llm.controller<Service>("service", new Service());\n',
    ].join("\n"),
  gather: (parts) => `export const tools: object[] = [${parts.join(", ")}];`,
};
