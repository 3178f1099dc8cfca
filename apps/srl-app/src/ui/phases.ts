// The engine names its phases in English, and nests them. The first pattern that matches gives the reader's words.

import { type Pair, pick } from "../shell/language.js";

const phases: readonly (readonly [RegExp, Pair])[] = [
  [/^scoring/, ["Scoring on held-out sentences", "Chấm điểm trên các câu để riêng"]],
  [/^threshold/, ["Choosing the threshold", "Chọn ngưỡng"]],
  [/^predicates/, ["Learning to find predicates", "Học cách tìm vị từ"]],
  [/^roles/, ["Learning the roles' weights", "Học trọng số của các vai"]],
  [/templates|for rules/, ["Searching for formulas", "Tìm công thức"]],
  [/grounding/, ["Grounding", "Dựng mạng nền"]],
  [/counting/, ["Counting", "Đếm"]],
  [/pseudo-likelihood/, ["Fitting pseudo-likelihood", "Khớp hàm giả hợp lý"]],
  [/fitting/, ["Fitting weights", "Khớp trọng số"]],
  [/warming|mix/, ["Warming up the chains", "Khởi động các xích"]],
  [/sampling/, ["Sampling", "Lấy mẫu"]],
  [/belief/, ["Belief propagation", "Lan truyền niềm tin"]],
  [/exactly/, ["Solving exactly", "Giải chính xác"]],
  [/cutting/, ["Cutting planes", "Mặt phẳng cắt"]],
  [/branch|integer/, ["Integer programming", "Quy hoạch nguyên"]],
  [/searching/, ["Local search", "Tìm kiếm cục bộ"]],
  [/contradiction/, ["Tracing a contradiction", "Truy tìm mâu thuẫn"]],
];

const measures: readonly (readonly [RegExp, Pair])[] = [
  [/^sampling/, ["largest standard error", "sai số chuẩn lớn nhất"]],
  [/belief/, ["largest change", "thay đổi lớn nhất"]],
  [/^(searching$|cutting|branch|integer)/, ["score", "điểm"]],
];

function lookUp(table: typeof phases, phase: string, otherwise: Pair): string {
  return pick(table.find(([pattern]) => pattern.test(phase))?.[1] ?? otherwise);
}

/** What the engine is doing. */
export const phaseName = (phase: string): string => lookUp(phases, phase, ["Working", "Đang tính"]);

/** What a phase's curve measures. */
export const measureName = (phase: string): string => lookUp(measures, phase, ["objective", "hàm mục tiêu"]);
