// Large values, and a model's way of reading one back.

export const handleIn = (text: string) => /res_[\w-]{16,}/.exec(text)?.[0] as string;
export const bodyOf = (page: string) => page.slice(page.indexOf("\n") + 1);
export const noteOf = (page: string) => page.split("\n", 1)[0];

export const issues = (count: number) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    title: `Issue number ${id}`,
    state: "open",
    user: { login: `user${id % 7}`, admin: false },
  }));

export const log = (count: number) => Array.from({ length: count }, (_, at) => `request ${at} was served`).join("\n");

type Read = (args: object) => Promise<string>;

/** Follows each page's note to the next. */
export async function allPages(read: Read, args: object): Promise<string[]> {
  const pages: string[] = [];
  for (let more: string | undefined = ""; more !== undefined; ) {
    const page = await read({ ...args, ...JSON.parse(`{${more}}`) });
    pages.push(page);
    more = /call again with (.*)\.\]$/s.exec(noteOf(page))?.[1];
  }
  return pages;
}

/** Puts a value together from its pages, and from those of each part that was too large for a page. */
export async function readWhole(read: Read, path = ""): Promise<unknown> {
  const pages = await allPages(read, { path });
  if (/^\[\d+ of \d+ characters/.test(pages[0])) return pages.map(bodyOf).join("");
  const entries: [string, unknown][] = [];
  for (const [key, value] of pages.flatMap((page) => Object.entries<unknown>(JSON.parse(bodyOf(page))))) {
    const own = typeof value === "string" ? /^… \d+ \w+: read the path (.*)$/s.exec(value)?.[1] : undefined;
    entries.push([key, own === undefined ? value : await readWhole(read, own)]);
  }
  return bodyOf(pages[0])[0] === "[" ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
