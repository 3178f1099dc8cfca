// Junker's QuickXplain: a minimal conflict of k items among n, in about 2k log(n / k) tests.

/**
 * A subset of `items`, in their order, that conflicts while none of its own subsets does. All of `items` must conflict.
 * If `conflicts` says no when in doubt, or `givesUp` ends the search, the result conflicts but may not be minimal.
 */
export async function minimalConflict<T>(
  items: readonly T[],
  conflicts: (subset: readonly T[]) => Promise<boolean>,
  givesUp: () => boolean,
): Promise<readonly T[]> {
  const needed = async (background: readonly T[], grown: boolean, candidates: readonly T[]): Promise<readonly T[]> => {
    if (givesUp()) return candidates;
    if (grown && (await conflicts(background))) return [];
    if (candidates.length <= 1) return candidates;
    const early = candidates.slice(0, candidates.length >> 1);
    const late = await needed(background.concat(early), true, candidates.slice(early.length));
    return (await needed(background.concat(late), late.length > 0, early)).concat(late);
  };
  return needed([], true, items);
}
