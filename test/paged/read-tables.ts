// Reads a preview's tables back into JSON, by the rules in docs/large-results.md.
interface Column {
  paths: string[][];
  inner?: Column[];
  last?: unknown;
}

const isRecord = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

function put(target, [key, ...rest]: string[], value: unknown) {
  target[key] = rest.length === 0 ? structuredClone(value) : put(target[key] ?? {}, rest, value);
  return target;
}

function addShared(row, shared) {
  for (const [key, value] of Object.entries<Record<string, unknown>>(shared)) {
    if (!isRecord(value)) row[key] = value;
    else if ("*" in value) for (const item of row[key] ?? []) addShared(item, value["*"]);
    else if (Object.hasOwn(row, key)) addShared(row[key], value);
    else if (!JSON.stringify(value).includes('"*":')) row[key] = structuredClone(value);
  }
  return row;
}

export function readTables(text: string): unknown {
  let at = 0;
  function take(pattern: RegExp): string | undefined {
    const found = new RegExp(pattern.source, "y").exec(text.slice(at))?.[0];
    at += found?.length ?? 0;
    return found;
  }
  function until<T>(close: RegExp, read: () => T): T[] {
    const items: T[] = [];
    while (!take(close)) {
      if (items.length > 0 && !take(/[,\n]/)) throw new Error(`Unexpected text: ${text.slice(at, at + 40)}`);
      items.push(read());
    }
    return items;
  }
  function columns(close: RegExp): Column[] {
    return until(close, () => {
      const paths: string[][] = [];
      do {
        const name = take(/[^\s,=[\]"<>]+/) ?? (value() as string);
        paths.push(name.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")));
      } while (take(/=/));
      return { paths, inner: take(/\[/) ? columns(/\]/) : undefined };
    });
  }
  function row(header: Column[]) {
    const made = {};
    for (const [index, column] of header.entries()) {
      if (index > 0) take(/,/);
      if (/[,\]\n>]/.test(text[at])) continue;
      const { inner } = column;
      if (!take(/\^/)) column.last = inner && take(/\[/) ? until(/\]/, () => item(inner)) : value();
      for (const path of column.paths) put(made, path, column.last);
    }
    return made;
  }
  function item(header: Column[]) {
    take(/\[/);
    const made = row(header);
    take(/\]/);
    return made;
  }
  function value(): unknown {
    if (take(/<table\n/)) {
      const shared = take(/each row also has /) ? value() : {};
      take(/\n/);
      const header = columns(/\n/);
      const rows = [row(header)];
      while (take(/\n/)) rows.push(row(header));
      take(/>/);
      return rows.map((each) => addShared(each, shared));
    }
    if (take(/\[/)) return until(/\]/, value);
    if (take(/\{/)) return Object.fromEntries(until(/\}/, () => [value(), take(/:/) && value()]));
    return JSON.parse(take(/"(?:[^"\\]|\\.)*"|[\w.+-]+/) ?? "");
  }
  return value();
}
