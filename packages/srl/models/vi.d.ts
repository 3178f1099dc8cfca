/** A gzipped model file, in base64. */
declare const model: string;
export default model;
