import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { RoleTag, roleName } from "../ui/roles.js";
import { text } from "./text.js";

interface Props {
  readonly roles: readonly string[];
  readonly onPick: (role: string | null) => void;
}

/** A button that unfolds every role. A closed `select` would pin the first that an arrow key passed over. */
export function RolePicker({ roles, onPick }: Props): VNode {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    opener.current?.focus();
  };
  return (
    <>
      <button type="button" ref={opener} aria-expanded={open} onClick={() => setOpen(!open)}>
        {text.otherRole}
      </button>
      {open && (
        <fieldset class="role-picker" aria-label={text.otherRole} onKeyDown={({ key }) => key === "Escape" && close()}>
          {[null, ...roles].map((role) => (
            <button
              key={role}
              type="button"
              onClick={() => {
                close();
                onPick(role);
              }}
            >
              <RoleTag of={role} /> {roleName(role)}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}
