// Headers and file names as names in a model.

/** Words that the model language reserves, whatever their case. */
const RESERVED = ["exist", "exists", "forall", "v"];

/** Hands out predicate and type names that the parser reads back, no two alike. */
export class Namer {
  private readonly taken: Set<string>;

  constructor(taken: readonly string[] = []) {
    this.taken = new Set([...RESERVED, ...taken].map((name) => name.toLowerCase()));
  }

  /** `years in program` gives `YearsInProgram`, or `YearsInProgram2` if that is taken. */
  predicate(text: string): string {
    const base = capitalised(text);
    let name = base;
    for (let suffix = 2; this.taken.has(name.toLowerCase()); suffix++) name = `${base}${suffix}`;
    this.taken.add(name.toLowerCase());
    return name;
  }
}

function capitalised(text: string): string {
  const words = text.match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  const name = words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join("");
  return /^\p{L}/u.test(name) ? name : `Column${name}`;
}

/** `Years In Program` gives `yearsInProgram`, in whatever case it was written. */
export function typeName(text: string): string {
  const name = capitalised(text.toLowerCase()).replace(/^./u, (first) => first.toLowerCase());
  return /^\p{Ll}/u.test(name) && !RESERVED.includes(name) ? name : `type_${name}`;
}
