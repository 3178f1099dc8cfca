// What each method does, in a line.

import { type Pair, pick } from "../shell/language.js";
import type { methods, TaskName } from "./work.js";

type Method = (typeof methods)[TaskName][number];

const lines: Record<Method, Pair> = {
  auto: ["Chooses a method that suits the problem.", "Tự chọn phương pháp hợp với bài toán."],
  exact: [
    "No approximation, but only for small or tree-like networks.",
    "Không xấp xỉ, nhưng chỉ dùng được cho mạng nhỏ hoặc gần dạng cây.",
  ],
  gibbs: ["Samples each atom in turn, given its neighbours.", "Lần lượt lấy mẫu từng nguyên tử theo các nút kề nó."],
  mcsat: [
    "Samples by solving constraints, which suits hard formulas.",
    "Lấy mẫu bằng cách giải ràng buộc, hợp với công thức cứng.",
  ],
  tempering: [
    "Runs hotter chains too, to cross between unlike worlds.",
    "Chạy thêm các xích nóng hơn để đi qua lại giữa những thế giới khác xa nhau.",
  ],
  bp: [
    "Belief propagation: fast, and overconfident where the network has loops.",
    "Lan truyền niềm tin: nhanh, nhưng dễ quá tự tin khi mạng có chu trình.",
  ],
  maxwalksat: [
    "Local search: fast, but it may miss the best world.",
    "Tìm kiếm cục bộ: nhanh, nhưng có thể bỏ lỡ thế giới tốt nhất.",
  ],
  ilp: ["Integer programming, which proves its answer best.", "Quy hoạch nguyên, chứng minh được đáp án là tối ưu."],
  "pseudo-likelihood": [
    "Fits each atom given all the others, with no inference.",
    "Khớp từng nguyên tử khi biết mọi nguyên tử còn lại, không cần suy luận.",
  ],
  likelihood: ["Makes the evidence as probable as it can be.", "Làm cho dữ kiện có xác suất cao nhất."],
  stacked: ["Fits each atom to its neighbours' predictions.", "Khớp từng nguyên tử theo dự đoán của các nút kề nó."],
  adagrad: ["Follows the gradient, one world at a time.", "Đi theo gradient, mỗi lần một thế giới."],
  perceptron: [
    "Moves the weights whenever the best world is wrong.",
    "Chỉnh trọng số mỗi khi thế giới tốt nhất bị sai.",
  ],
  mira: [
    "Makes the least change that puts the true world ahead.",
    "Chỉnh ít nhất có thể để thế giới đúng vượt lên trước.",
  ],
  beam: [
    "Grows the best few formulas, a literal at a time.",
    "Mở rộng dần vài công thức tốt nhất, mỗi lần một literal.",
  ],
  "shortest-first": ["Tries short formulas before longer ones.", "Thử công thức ngắn trước, công thức dài sau."],
  "bottom-up": ["Builds formulas from paths in the facts.", "Dựng công thức từ các đường đi trong dữ kiện."],
};

/** The line on a method. */
export const aboutMethod = (method: string): string => pick(lines[method as Method] ?? lines.auto);
