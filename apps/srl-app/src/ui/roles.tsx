// The colour and the plain name of each semantic role.

import type { VNode } from "preact";
import { type Pair, pick } from "../shell/language.js";

const known = new Map<string, readonly [hue: string, ...Pair]>([
  ["A0", ["vermilion", "agent", "tác thể"]],
  ["A1", ["indigo", "patient", "đối thể"]],
  ["A2", ["jade", "recipient, other", "tiếp thể, khác"]],
  ["A3", ["jade", "starting point", "điểm đầu"]],
  ["A4", ["jade", "end point", "điểm cuối"]],
  ["AM-TMP", ["ochre", "time", "thời gian"]],
  ["AM-LOC", ["plum", "place", "nơi chốn"]],
  ["AM-DIR", ["plum", "direction", "hướng"]],
  ["AM-GOL", ["plum", "goal", "đích"]],
  ["AM-MNR", ["teal", "manner", "cách thức"]],
  ["AM-EXT", ["teal", "extent", "mức độ"]],
  ["AM-COM", ["teal", "companion", "cùng với"]],
  ["AM-CAU", ["teal", "cause", "nguyên nhân"]],
  ["AM-PRP", ["teal", "purpose", "mục đích"]],
  ["AM-NEG", ["slate", "negation", "phủ định"]],
  ["AM-MOD", ["slate", "modal", "tình thái"]],
  ["AM-ADV", ["slate", "adverbial", "trạng ngữ"]],
  ["AM-ADJ", ["slate", "modifier", "định ngữ"]],
  ["AM-DIS", ["slate", "discourse", "liên kết"]],
  ["AM-REC", ["slate", "reciprocal", "tương hỗ"]],
  ["AM-LVB", ["slate", "light verb", "động từ nhẹ"]],
  ["AM-PRR", ["slate", "true predicate", "vị từ chính"]],
  ["AM-CXN", ["slate", "construction", "kết cấu"]],
  ["AM-PRD", ["slate", "description", "miêu tả"]],
]);

/** `R-A0` and `C-A0` refer to, and continue, an `A0`. */
const entryOf = (role: string | null) => known.get(role?.replace(/^[RC]-/, "") ?? "");

/** The style that gives an element its role's colour. */
export const roleStyle = (role: string | null): Record<string, string> => ({
  "--hue": `var(--${entryOf(role)?.[0] ?? "slate"})`,
});

/** A role in plain words, or nothing for one that is not PropBank's. */
export function roleName(role: string | null): string {
  if (role === null) return pick(["no role", "không có vai"]);
  const entry = entryOf(role);
  return entry ? pick([entry[1], entry[2]]) : "";
}

/** A role's code, as short as it can be. */
export const roleCode = (role: string): string => role.replace("AM-", "");

/** A role's code in its colour. */
export function RoleTag({ of: role }: { of: string | null }): VNode {
  return (
    <span class="tag" style={roleStyle(role)} title={roleName(role)}>
      {role === null ? "∅" : roleCode(role)}
    </span>
  );
}
