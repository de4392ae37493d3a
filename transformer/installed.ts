/** Whether a file belongs to an installed package, rather than to the user. */
export const isInstalled = (path: string): boolean => /[\\/]node_modules[\\/]/.test(path);
