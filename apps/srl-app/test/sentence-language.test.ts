import { expect, test } from "vitest";
import { sentenceLanguage } from "../src/worker/sentence-language.js";

test.each([
  ["Tôi đọc sách.", "vi", "vi"],
  ["Tôi đọc sách.".normalize("NFD"), "vi", "vi"],
  ["I love you.", "en", "en"],
  ["Anh ta mua xe Honda cho con.", "vi", "en"],
  ["The man can run.", "vi", "en"],
  ["2024!", "vi", "en"],
])("%s is %s within Vietnamese and %s within English", (sentence, ...expected) => {
  expect([sentenceLanguage(sentence, "vi"), sentenceLanguage(sentence, "en")]).toEqual(expected);
});
