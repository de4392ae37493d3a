/** The URL of a file in this package. It is found from `dist`, because a linked package cannot resolve its own name. */
export function ownFile(path: string): URL {
  const url = import.meta.url;
  return new URL(path, url.slice(0, url.lastIndexOf("/dist/") + 1));
}
