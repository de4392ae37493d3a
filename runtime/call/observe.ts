/** Calls an observer, whose own failure must not change how a call ended. */
export async function observe(observer: () => unknown, onFailure: (error: unknown) => void): Promise<void> {
  try {
    await observer();
  } catch (error) {
    onFailure(error);
  }
}
