// HTML in which everything interpolated is text unless it is itself markup.

/** Text that is already safe to put in a page. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag that escapes strings, joins arrays and drops `false` and `undefined`. */
export function html(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(literals.reduce((text, literal, i) => text + render(contents[i - 1]) + literal));
}
