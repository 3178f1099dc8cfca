export * from "./pracmln/node.js";
