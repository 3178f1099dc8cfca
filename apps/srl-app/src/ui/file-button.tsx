import type { VNode } from "preact";

interface Props {
  readonly label: string;
  readonly multiple?: boolean;
  readonly onFiles: (files: File[]) => void;
}

/** A button that opens the file chooser. */
export function FileButton({ label, multiple, onFiles }: Props): VNode {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) onFiles([...input.files]);
          // Choosing the same file again, once it is mended, must count as a change.
          input.value = "";
        }}
      />
    </label>
  );
}
