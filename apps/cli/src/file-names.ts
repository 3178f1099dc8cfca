// The names that choose a file's format.

export const isCompactName = (path = ""): boolean => /\.mlnb$/i.test(path);
export const isScriptName = (path: string): boolean => /\.pml(?:\.gz)?$/i.test(path);
