/** Something wrong, before it is tied to a place. */
export interface Problem {
  code: number;
  severity: "error" | "warning";
  text: string;
  fix: string;
}

const error = (code: number, text: string, fix: string): Problem => ({ code, severity: "error", text, fix });
const warning = (code: number, text: string, fix: string): Problem => ({ code, severity: "warning", text, fix });

/** Every diagnostic. A code never changes its meaning, and docs/diagnostics.md lists them all. */
export const problems = {
  usedAsValue: (name: string) =>
    error(
      77001,
      `\`${name}\` is passed as a value, so its calls cannot be compiled`,
      `Call \`${name}(…)\` directly, once for each use`,
    ),
  notAFunction: (type: string) =>
    error(
      77002,
      `the argument must be a function whose signature is known, but it is ${type}`,
      "Pass one typed function",
    ),
  overloaded: () =>
    error(
      77003,
      "the function has more than one signature",
      "Wrap the one that the model should call in an arrow function that only calls it, which keeps its guards",
    ),
  needsThis: () => error(77004, "the function needs a `this`", "Bind it, as in `tool(api.search.bind(api))`"),
  unnamed: () =>
    error(77005, "the tool has no name", "Assign it to a variable, or give it a `name` option or an `@name` tag"),
  nameClash: (name: string) =>
    error(
      77006,
      `two parameters both give the model a property named \`${name}\``,
      "Rename one, or stop destructuring it",
    ),
  missingTypeArgument: () => error(77007, "`schema` needs a type argument", "Write it as `schema<MyType>()`"),
  chosenAtRunTime: () =>
    error(
      77008,
      "the function is chosen at run time, so its comments and defaults are not known",
      "Make a tool of each, as in `ready ? tool(a) : tool(b)`",
    ),
  generator: () =>
    error(
      77009,
      "the function is a generator, so calling it would run none of its body",
      "Make it an `async function*`, which streams, or wrap it in a function that gathers its values",
    ),
  unlistedMethods: () =>
    error(
      77048,
      "the names of the methods are not known at compile time",
      'List them, as in `toolsOf(service, ["find"])`',
    ),
  installedMethod: () =>
    error(
      77049,
      "the method is declared in an installed package, so a client's options, such as its API key, could reach the model",
      "Wrap it in a function of your own that takes only what the model should give",
    ),

  unresolved: (name: string) =>
    error(
      77010,
      `${name} cannot be resolved`,
      "Check its import: tsconfig.json must know any alias, and under `nodenext` the path needs its `.js`",
    ),
  noJsonForm: (type: string) =>
    error(
      77011,
      `${type} has no JSON form`,
      "Use plain data or a codec, leave it out with `Omit`, or supply it yourself through a `Context<T>` parameter",
    ),
  classWithBehaviour: (name: string, member: string) =>
    error(
      77012,
      `JSON cannot become an instance of class \`${name}\`, which has the member \`${member}\``,
      "Give the tool a codec with `decode`, or take plain data and construct the instance in the function",
    ),
  openTypeParameter: (type: string) =>
    error(
      77013,
      `\`${type}\` depends on an open type parameter`,
      "Call `tool()` where the type is known, as in `tool(search<User>)`",
    ),
  implicitAny: () => error(77014, "it has no type", "Annotate it; write `unknown` to accept any value"),
  endless: () =>
    error(
      77015,
      "the type keeps expanding, or is too large to describe",
      "Make it recur with the same type arguments, or use a simpler type",
    ),
  unknownEnumValue: (member: string) =>
    error(
      77016,
      `the value of enum member \`${member}\` is not known at compile time`,
      "Initialise it with a constant expression",
    ),
  misplacedContext: (type: string) =>
    error(
      77017,
      `${type} is supplied by the caller, so it cannot be part of the model's arguments`,
      "Make it a parameter of its own",
    ),
  partOfContext: (type: string) =>
    error(
      77017,
      `\`${type}\` is part of a \`Context<T>\`, but the model would set it`,
      "Take the whole context, and destructure it, as in `({ id }: Context<User>)`",
    ),
  inexpressible: (what: string, fix: string) => error(77018, `JSON Schema cannot express ${what}`, fix),

  unreadableDocType: (type: string) =>
    error(
      77019,
      `the type \`${type}\` in its \`@param\` tag cannot be read`,
      "Annotate the parameter, or in JavaScript, put the comment directly on the function",
    ),
  largeSchema: (tokens: string, heaviest: string) =>
    warning(
      77060,
      `its schema costs about ${tokens} tokens on every request, most of all for ${heaviest}`,
      "Take only the properties that the model needs, with `Pick`",
    ),
  oversized: (size: string) =>
    error(
      77110,
      `${size}, which is too much to send a model on every request`,
      "Write a type with only the properties that the model needs, and build the rest in the function",
    ),
  openInstalledType: (property: string) =>
    error(
      77061,
      `\`${property}\` has no JSON form, and cannot be left out because the package's type takes any key`,
      "List the properties that the model may set with `Pick`",
    ),
  unusableOptions: (name: string, wrapper: string) =>
    error(77100, `part of this package's \`${name}\` has no JSON form`, `Wrap the function, as in \`${wrapper}\``),

  malformedTag: (tag: string, expected: string) => error(77020, `\`${tag}\` is malformed`, `Give it ${expected}`),
  inapplicableTag: (tag: string, appliesTo: string) =>
    error(
      77021,
      `\`@${tag}\` applies only to ${appliesTo}`,
      "Remove it, or move it to the parameter, property or type alias that it is meant for",
    ),
  contradictoryTags: (first: string, second: string) =>
    error(77022, `\`${first}\` contradicts \`${second}\``, "Change or remove one of them"),
  badDefault: (value: string, expected: string) =>
    error(
      77023,
      `the default ${value} is not ${expected}`,
      "Change the default, or the type or constraint that it breaks",
    ),
  unknownParameter: (name: string) =>
    warning(
      77024,
      `\`@param ${name}\` documents a parameter that does not exist, and is left out`,
      "Rename or remove the tag",
    ),
  misspeltTag: (written: string, meant: string) =>
    error(77025, `\`${written}\` is not a tag of toolsig's, so it guards nothing`, `Write \`${meant}\``),
  misspeltRemark: (written: string, meant: string) =>
    warning(77026, `\`${written}\` is not a tag of toolsig's, and is read as \`${meant}\``, `Write \`${meant}\``),
  tagInPlainComment: (tag: string) =>
    error(
      77027,
      `\`@${tag}\` is not in a doc comment, so it guards nothing`,
      "Start the comment with `/**`, or put the tag in backticks if it is prose",
    ),
  exponentialPattern: (part: string) =>
    error(
      77028,
      `\`${part}\` can match the same text in several ways, so the pattern can take exponential time`,
      "Leave one way to match each repeat, as `\\w+(?:-\\w+)*` does and `\\w+(?:-?\\w+)*` does not",
    ),
  hiddenButRequired: (name: string) =>
    error(
      77029,
      `\`${name}\` is marked as internal, but cannot be kept from the model`,
      "Make it optional, in an object with no index signature, or supply it through a `Context<T>` parameter",
    ),

  guardsLostInWrapper: (options: string) =>
    error(
      77050,
      `the function wraps or binds a tool, which loses that tool's ${options}`,
      "Wrap the plain function, and give the options to the outer `tool()`",
    ),
  exposedContext: (name: string) =>
    error(
      77051,
      `the model could set \`${name}\`, which the wrapped function takes as a \`Context<T>\``,
      "Type that parameter as `Context<T>` in the wrapper too",
    ),
  unplacedConstraint: (tag: string, name: string) =>
    error(
      77052,
      `\`@${tag}\` on \`${name}\` would not be enforced, since no argument of the tool is known to be \`${name}\``,
      "Correct the name. Behind a wrapper, give the wrapper the constraints, or type it as `(...args: Args)`",
    ),
  unusedDestructive: () =>
    error(
      77053,
      "`@destructive` reaches no tool here, so nothing would ask for approval",
      "Put it directly above each `tool()` call or its function",
    ),
  notATool: (key: string) =>
    error(
      77054,
      `\`${key}\` is not a tool, so the toolset would leave it out`,
      "Call `tool()` last, as in `tool(withRetry(fn))`, and put a group in a `toolset()` of its own",
    ),
  ruleOutOfOrder: (option: string, name: string, signature: string) =>
    error(
      77055,
      `\`${option}\` has \`${name}\` at another position than the tool has`,
      `A rule gets the tool's own arguments, so write it as \`(${signature}) => …\``,
    ),
  ruleDoesNotFit: (option: string, why: string, signature: string) =>
    error(
      77056,
      `\`${option}\` ${why}`,
      `A rule gets the tool's own arguments, so write it as \`(${signature}) => …\`. For the context, give the tool a \`Context<T>\` parameter`,
    ),
  misreadVerdict: (verdict: string) =>
    error(
      77067,
      `\`check\` may give ${verdict}, which lets the call run whatever was meant`,
      "Give a boolean, or give nothing and throw a `ToolError` to refuse",
    ),
  foreignRule: (rule: string) =>
    error(
      77057,
      `${rule} is another library's rule, which toolsig does not enforce`,
      "Pass its schema as the tool's `input` option, enforce it in `check`, or use a plain type with tags",
    ),
  constraintBehindOperator: (alias: string) =>
    error(
      77058,
      `the constraints of \`${alias}\` may apply, but cannot be followed through a conditional or inferred type`,
      `Write the type out, or give the call its type arguments, as in \`make<${alias}>(…)\``,
    ),
  collapsedOmit: (type: string) =>
    error(
      77059,
      `\`${type}\` loses every named property, because the type has an index signature, so nothing would be checked`,
      "List the properties to keep with `Pick`",
    ),
  unknownFunction: (name: string) =>
    error(
      77062,
      `${name} may hold any function, so its guards are not known`,
      "Call `tool()` where the function is named, as a `function`, a `const` or a method, and pass the tools around",
    ),
  tooManyWays: () =>
    error(
      77062,
      "the function is made by factories that call one another too many times to follow, so its guards are not known",
      "Give each factory's result a `const` of its own, and use that in place of the repeated calls",
    ),
  schemaDoesNotFit: (key: string, names: string) =>
    error(
      77063,
      `the schema in \`check\` describes \`${key}\`, but is given the object of all arguments, \`{ ${names} }\``,
      "Nest it under its parameter's name, as in `z.object({ order: Order })`",
    ),
  renamedGuard: (tag: string, name: string) =>
    error(
      77064,
      `\`@${tag}\` on \`${name}\` cannot be followed through a mapped type that renames its keys`,
      "Write the type out with its tags",
    ),
  redeclaredGuard: (tag: string, name: string) =>
    error(
      77065,
      `\`@${tag}\` within \`${name}\` would not be enforced, since the tool reads that argument from another declaration`,
      "Give the argument the same type in both",
    ),
  bypassedGuards: (name: string, guards: string) =>
    error(
      77070,
      `the tool's body names ${name}, and a call from there goes past its guards: ${guards}`,
      "State the tool's own with `@destructive`, `needsApproval` or `check`, and repeat any constraints or `input`. If it needs none, write `@destructive false`",
    ),
  escapedGuard: (guard: string, parameter: string, callee: string) =>
    error(
      77071,
      `${guard} on \`${parameter}\` of \`${callee}\` cannot be carried over to the argument that the model gives`,
      "Pass that argument straight on, give it a constraint of its own, or enforce the rule in `check`",
    ),
  skippedGuard: (guard: string, parameter: string, callee: string) =>
    error(
      77079,
      `the tool's body passes a value of the model's to \`${parameter}\` of \`${callee}\`, where ${guard} is not enforced`,
      "Give the tool's own parameter that guard, or enforce the rule in `check`",
    ),
  unknownCallee: (unknown: string, candidate: string) =>
    error(
      77072,
      `the tool calls ${unknown}, whose guards are not known, and it may be ${candidate}`,
      "Call `tool()` where the function is named, or state the tool's own guards. If it needs none, write `@destructive false`",
    ),
  guardedHandler: (name: string, guards: string) =>
    error(
      77076,
      `the handler reaches ${name}, and would go past its guards: ${guards}`,
      "Give `fromSchema()` a `needsApproval` or a `check` option, and repeat any constraints in the schema. If it needs none, write `needsApproval: false`",
    ),
  guardInDefinition: (key: string) =>
    error(
      77077,
      `the definition may have \`${key}\`, which is not read there`,
      "State the tool's `needsApproval` or `check` in the options, after the handler. If it needs none, write `needsApproval: false`",
    ),
  defaultInHandler: () =>
    error(
      77078,
      "the `needsApproval` rule cannot see a default of the handler's",
      "Write the default only in the schema",
    ),

  lostFromSchema: (part: string) =>
    error(
      77095,
      `${part} is not part of the type that is inferred from its schema, so it would be lost`,
      "Pass the schema as the tool's `input` option, or use a plain type with comments",
    ),
  inputWithoutJsonSchema: () =>
    error(
      77096,
      "the `input` is not a Standard Schema that can write its JSON Schema",
      "Use `z.object(…)` of zod 4.2 or later, or wrap the schema: `z.toJSONSchema(schema)` for zod/mini, `toStandardJsonSchema(schema)` for valibot, `Schema.toStandardJSONSchemaV1(Schema.toStandardSchemaV1(schema))` for Effect",
    ),
  parameterBesideInput: (name: string) =>
    error(
      77097,
      `${name} cannot be given a value, since the \`input\` goes to the first parameter, and only there`,
      "Take the schema's output first. Any other parameter must be a `Context<T>`, an `AbortSignal` or a `Caller`",
    ),
  guardBesideInput: (guard: string) =>
    error(
      77098,
      `\`@${guard}\` would not be enforced, since the \`input\` alone describes the arguments`,
      "Move it into the schema, enforce it in `check`, or drop `input` and use plain types",
    ),
  descriptionBesideInput: () =>
    warning(
      77099,
      "this is not shown to a model, since the `input` alone describes the arguments",
      "Move it into the schema",
    ),

  liveResult: (type: string) =>
    error(
      77040,
      `the result holds ${type}, which is not data and cannot be sent to a model`,
      "Await or read it and return the data, or leave it out of the return type",
    ),
  mcpResult: () =>
    error(
      77041,
      "an MCP result must be all that the function returns, and cannot be a question, be streamed or come from `toModel`",
      "Return one on every path, or else `content(…)` or the data itself, throw a `ToolError` for a failure, and ask with a `Caller` parameter",
    ),
  partialResult: (type: string, lost: string) =>
    error(
      77042,
      `the result holds ${type}, which would be sent without ${lost}`,
      "Return an object such as `{ items: [...list], total }`, or declare a return type with only the part to send",
    ),
  unstatedAny: (edit: string) =>
    error(
      77031,
      "it is inferred to be `any` or `unknown`, so it would be sent whole, with any secret that it holds",
      `${edit} to send it whole, or the same with its real type in place of \`unknown\` to send only that`,
    ),
  errorWithFields: (type: string, keys: string) =>
    error(
      77032,
      `the result holds the error \`${type}\`, whose fields may be wanted or may be secret`,
      `Type it as \`Pick<${type}, ${keys}>\` or give the tool a codec to send them, or as \`Error\` to send only its name`,
    ),
  untypedToJson: (type: string) =>
    error(
      77033,
      `the result holds \`${type}\`, whose \`toJSON\` has a type that does not say what to send`,
      "Return the value that it holds, give `toJSON` a return type, or give the tool a codec",
    ),
  needsCodec: (type: string, sentAs: string) =>
    error(
      77034,
      `the result holds \`${type}\`, which would be sent as ${sentAs}`,
      `Give the tool a codec, as in \`{ codecs: [{ encode: (value: ${type}) => value.toString() }] }\`, or return plain data`,
    ),
  lookAlikeClasses: (first: string, second: string) =>
    error(
      77035,
      `only their names tell \`${first}\` from \`${second}\`, and a minifier changes those`,
      `Give each a discriminant, as in \`readonly kind = "${first}"\`, or declare one return type for both`,
    ),
  unstoredClass: (type: string) =>
    error(
      77036,
      `\`toModel\` reads a \`${type}\`, which is only JSON once a chat has been stored`,
      "Give the tool a codec for it that has both `encode` and `decode`, or return plain data",
    ),
  contradictoryResult: () =>
    error(
      77037,
      "it is inferred to be `never`, since a spread or `Object.assign` gives a property two types",
      "Write a return type, or take the property out first, as in `const { password, ...rest } = user`",
    ),
  mergedResult: (key: string) =>
    error(
      77038,
      `its inferred type lacks \`${key}\`, which one branch declares and another may hide`,
      "Write a return type that says whether to send it, or give each branch a discriminant",
    ),

  unreadableCodec: (why: string) =>
    error(
      77080,
      `${why}, so the tags of its \`decode\` cannot be read`,
      "Write `const codec = { decode, encode }` with no annotation, and list it as `codecs: [codec]`",
    ),
  unusableCodec: (why: string) =>
    error(
      77081,
      `a codec cannot be used, since ${why}`,
      "Write it as `{ decode: (text: string) => new Money(text), encode: (value: Money) => value.toString() }`",
    ),
  otherTypeArguments: (type: string, served: string) =>
    error(
      77082,
      `the codec for \`${served}\` does not know what a \`${type}\` holds`,
      `Write a codec for \`${type}\` itself`,
    ),
  skippedCodec: (type: string, served: string) =>
    error(
      77083,
      `the result holds \`${type}\`, which has the fields of \`${served}\` and would skip its codec`,
      "Keep the instance whole, under a key of its own, or `Pick` the fields to send",
    ),

  needsProgramTransformer: () =>
    error(
      77030,
      "an incremental, composite or watch build would keep stale schemas with this set-up",
      'Add `"transformProgram": true` to the toolsig entry of `plugins` in tsconfig.json',
    ),
  strippedGuard: (tag: string) =>
    error(
      77073,
      `\`removeComments\` strips \`@${tag}\` from this package's declaration files, so its users' tools would not have it`,
      "Turn `removeComments` off, or write the declarations in a run of their own that keeps comments",
    ),
  undescribed: () =>
    warning(77074, "the tool has no description", "Say what it does in a doc comment, or in the `description` option"),
  unseenGuard: (tag: string, fileName: string) =>
    warning(
      77075,
      `an implementation of this method has \`@${tag}\`, which the tool lacks because its file does not import ${fileName}`,
      "Put the tag on the interface or the base method",
    ),
} satisfies Record<string, (...details: string[]) => Problem>;
