/**
 * Lives in another file.
 * @param limit How many
 */
export const imported = async (limit = 10): Promise<number[]> => [limit];

/** A default export. */
export default function (query: string): void {
  void query;
}
