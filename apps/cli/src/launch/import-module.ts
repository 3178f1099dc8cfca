/** A script compiled by hand, as the program is, has no `import()`. It borrows this file's. */
export const importModule = (url: string): Promise<unknown> => import(url);
