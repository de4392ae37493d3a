/** A file of this package, from any module in `dist`. Its name would not do, since a linked package cannot find itself. */
export function ownFile(path: string): URL {
  const url = import.meta.url;
  return new URL(path, url.slice(0, url.lastIndexOf("/dist/") + 1));
}
