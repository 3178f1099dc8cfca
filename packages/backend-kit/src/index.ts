export * from "./arbitrary.js";
export * from "./enumerate.js";
