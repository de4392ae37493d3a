// Writes JSON in fewer tokens. A list of objects becomes a table, which says its keys and repeated values once:
//
//   <table
//   each row also has {"state":"open"}
//   id,user/login,labels[name,color]
//   1,"ada-lovelace-1815",[["bug","red"]]
//   2,^,[]>
import { entryOf } from "../json/maps.js";
import type { Json, JsonObject } from "../json/schema.js";
import { getOwn, isRecord } from "../json/values.js";
import { isContainer } from "./data.js";
import { stepTo } from "./pointer.js";

/** What stands at the end of a list for the rows that were left out. */
export const moreRows = (count: number): string => `… ${count} more`;
const isMoreRows = (value: Json | undefined): value is string =>
  typeof value === "string" && /^… \d+ more$/.test(value);

/** Stands for the last value that was written in the same column. */
export const DITTO = "^";
/** A value of up to this many characters is written again, since that is easier to read and costs little more. */
const SHORT = 16;
const LEAST_ROWS = 3;
/** Objects that share fewer of their keys than this would make a table of gaps. */
const LEAST_FILLED = 0.3;

/** A value in each row, or `undefined` where the row has none. */
type Cells = (Json | undefined)[];

interface Column {
  /** Columns that are equal in every row share one, under all their names. */
  names: string[];
  keys: string[];
  /** Where the cells are lists of objects, the columns that they all share. */
  inner: Column[] | undefined;
  last?: string;
}

interface Layout {
  columns: Column[];
  /** What all the rows have in common. */
  shared: JsonObject | undefined;
}

const isObject = (value: Json | undefined): value is JsonObject => isRecord(value);
const rowsIn = (list: Json[]): Json[] => (isMoreRows(list.at(-1)) ? list.slice(0, -1) : list);

/** The keys of these values, if they are objects that are alike enough for columns. */
function columnKeys(values: Json[]): string[] | undefined {
  if (!values.every(isObject)) return undefined;
  const all = values.flatMap(Object.keys);
  const keys = [...new Set(all)];
  return keys.length > 0 && all.length >= keys.length * values.length * LEAST_FILLED ? keys : undefined;
}

function layOut(rows: Json[], rowKeys: string[]): Layout {
  const columns = new Map<string, Column>();

  /** Adds the columns for one place in the rows, and gives what they share there. */
  function add(cells: Cells, keys: string[]): Json | undefined {
    const present = cells.filter((cell) => cell !== undefined);
    const texts = cells.map((cell) => JSON.stringify(cell));
    if (texts.every((text) => text === texts[0])) return cells[0];
    const isInEvery = present.length === cells.length;
    // An empty object has no column to show that it is there.
    const canSplit = present.every((cell) => Object.keys(Object(cell)).length > 0);
    const ownKeys = canSplit && new Set(texts).size > (isInEvery ? 1 : 2) && columnKeys(present);
    if (ownKeys) return addEach(cells, keys, ownKeys);

    const items = present.every(Array.isArray) ? present.flatMap(rowsIn) : [];
    const itemKeys = items.length >= LEAST_ROWS && columnKeys(items);
    const inner = itemKeys ? layOut(items, itemKeys) : undefined;
    const name = keys.map(stepTo).join("").slice(1);
    const column = entryOf(columns, texts.join("\n"), () => ({ names: [], keys, inner: inner?.columns }));
    column.names.push(/^[^\s,=[\]"<>]+$/.test(name) ? name : JSON.stringify(name));
    return inner?.shared && { "*": inner.shared };
  }

  function addEach(cells: Cells, keys: string[], ownKeys: string[]): JsonObject | undefined {
    const cellsAt = (key: string): Cells => cells.map((cell) => getOwn(cell as JsonObject | undefined, key));
    const shared = ownKeys.map((key) => [key, add(cellsAt(key), [...keys, key])]);
    const found = shared.filter(([, value]) => value !== undefined);
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  }

  const shared = addEach(rows, [], rowKeys);
  return { columns: [...columns.values()], shared };
}

const headerOf = (columns: Column[]): string =>
  columns.map(({ names, inner }) => names.join("=") + (inner ? `[${headerOf(inner)}]` : "")).join(",");

function writeCell(row: Json, column: Column): string {
  const cell = column.keys.reduce<Json | undefined>((value, key) => getOwn(value as JsonObject, key), row);
  if (cell === undefined) return "";
  const text = JSON.stringify(cell);
  if (text === column.last && text.length > SHORT) return DITTO;
  column.last = text;
  const { inner } = column;
  if (!inner) return text;
  return `[${(cell as Json[]).map((item) => (isMoreRows(item) ? JSON.stringify(item) : `[${writeRow(item, inner)}]`))}]`;
}

const writeRow = (row: Json, columns: Column[]): string => columns.map((column) => writeCell(row, column)).join(",");

function writeTable(list: Json[]): string | undefined {
  const rows = rowsIn(list);
  const keys = rows.length >= LEAST_ROWS && columnKeys(rows);
  if (!keys) return undefined;
  const { columns, shared } = layOut(rows, keys);
  if (columns.length === 0) return undefined;
  const lines = [
    "<table",
    ...(shared ? [`each row also has ${JSON.stringify(shared)}`] : []),
    headerOf(columns),
    ...rows.map((row) => writeRow(row, columns)),
    ...list.slice(rows.length),
  ];
  return `${lines.join("\n")}>`;
}

/** Loses nothing but the order of keys. */
export function writeWithTables(value: Json): string {
  if (!isContainer(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return writeTable(value) ?? `[${value.map(writeWithTables)}]`;
  return `{${Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${writeWithTables(member as Json)}`)}}`;
}
