// Where types link to each other, each result reaches most of them. So a file's large results share one table.
import type { ResultType } from "../../../runtime/compiled/format.js";
import { entryOf } from "../../../runtime/json/maps.js";
import type { Shape } from "../../shape.js";
import type { ResultSurvey } from "./survey.js";
import { type Contents, type FactsOf, tabulate } from "./table.js";

export interface TableRequest {
  root: Shape;
  survey: ResultSurvey;
  factsOf: FactsOf;
  /** Results of the same group share a table, so their `factsOf` must agree. One with no group has its own. */
  group: string | undefined;
}

/** A result's place in a table that others use too. Its `resultTypes` are that table and one entry more. */
export interface SharedTable {
  table: ResultType[];
  index: number;
}

export interface FileTables {
  /** Gives a result's `resultTypes`, which may be empty until `finish` is called. */
  add(request: TableRequest): ResultType[];
  /** Writes the tables. Tells which `resultTypes` share one. */
  finish(): Map<ResultType[], SharedTable>;
}

type Member = TableRequest & { resultTypes: ResultType[] };

function merged(surveys: ResultSurvey[]): Contents {
  function union<Item>(itemsOf: (survey: ResultSurvey) => Set<Item>): Set<Item> {
    const all = new Set<Item>();
    for (const survey of surveys) for (const item of itemsOf(survey)) all.add(item);
    return all;
  }
  return {
    objects: union(({ objects }) => objects),
    rivals: union(({ rivals }) => rivals),
    converted: union(({ converted }) => converted),
    properties: surveys.reduce((most, { properties }) => Math.max(most, properties), 0),
    hasChoices: surveys.some(({ hasChoices }) => hasChoices),
  };
}

/** With `sharesTables` off, no result's data depends on the other tools in its file. */
export function createFileTables(sharesTables: boolean): FileTables {
  const groups = new Map<string, Member[]>();
  const shared = new Map<ResultType[], SharedTable>();

  function write(members: Member[]): void {
    const [{ factsOf }, another] = members as [Member, Member?];
    const contents = merged(members.map(({ survey }) => survey));
    const roots = members.map(({ root }) => root);
    const { table, indexes } = tabulate(roots, contents, factsOf);
    for (const [at, { resultTypes }] of members.entries()) {
      const index = indexes[at] as number;
      for (const type of table) resultTypes.push(type);
      if (another || index < table.length - 1) resultTypes.push({ anyOf: [index] });
      if (another) shared.set(resultTypes, { table, index });
    }
  }

  return {
    add(request) {
      const member: Member = { ...request, resultTypes: [] };
      if (sharesTables && request.group) entryOf(groups, request.group, () => []).push(member);
      else write([member]);
      return member.resultTypes;
    },
    finish() {
      for (const members of groups.values()) write(members);
      return shared;
    },
  };
}
