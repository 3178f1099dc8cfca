/** Sentences to start from. */
export const examples = {
  vi: [
    "Hôm qua, cô giáo tặng học sinh một cuốn sách.",
    "Sáng nay mẹ mua cá ở chợ và nấu cơm cho cả nhà.",
    "Con mèo bắt con chuột trong bếp.",
  ],
  en: [
    "She wants to study music next year.",
    "Farmers grow rice in the delta and sell it to the city.",
    "The window was broken by a storm last night.",
  ],
};
