/** Sentences to start from. */
export const examples = {
  vi: [
    "Hôm qua, cô giáo tặng học sinh một cuốn sách.",
    "Nông dân trồng lúa ở đồng bằng và bán gạo cho thành phố.",
    "Con mèo bắt con chuột trong bếp.",
  ],
  en: [
    "Yesterday the teacher gave her students a book.",
    "Farmers grow rice in the delta and sell it to the city.",
    "The window was broken by a storm last night.",
  ],
};
