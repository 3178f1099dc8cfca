import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  readonly label: string;
  readonly value: Value;
  readonly choices: readonly (readonly [value: Value, label: string])[];
  readonly onChange: (value: Value) => void;
  readonly look?: "segmented" | "tabs";
}

/** One choice of a few. They are radio buttons underneath, so the arrow keys work. */
export function Segmented<Value extends string | number>(props: Props<Value>): VNode {
  const { label, value, choices, onChange, look = "segmented" } = props;
  const group = useId();
  return (
    <div class={look} role="radiogroup" aria-label={label}>
      {choices.map(([choice, name]) => (
        <label key={choice}>
          <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
          <span>{name}</span>
        </label>
      ))}
    </div>
  );
}
