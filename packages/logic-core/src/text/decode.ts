import { InputError } from "../errors.js";

/** Bytes as text in NFC, without a byte order mark. Anything but UTF-8 is refused, naming `file`. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // ASCII is in normal form already.
    return text.length === bytes.length ? text : text.normalize("NFC");
  } catch {
    throw new InputError(`${file} is not UTF-8 text, or is cut off in the middle of a character; save it as UTF-8`);
  }
}
