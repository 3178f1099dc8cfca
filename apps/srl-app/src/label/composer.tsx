import type { VNode } from "preact";
import { language } from "../shell/language.js";
import { FileButton } from "../ui/file-button.js";
import type { ModelChoice } from "../worker/label.js";
import { examples } from "./examples.js";
import { choice, ownModel } from "./own-model.js";
import { input, labelled, openModel, setAside, show, type } from "./state.js";
import { text } from "./text.js";

/** The text box, with the examples and the choice of model. */
export function Composer(): VNode {
  const order = language.value === "vi" ? (["vi", "en"] as const) : (["en", "vi"] as const);
  const languages = labelled.value?.languages ?? [];
  const detected = choice.value === "auto" && languages.map((code) => text[code]).join(", ");
  return (
    <div class="composer">
      <div class="card field">
        <textarea
          aria-label={text.input}
          placeholder={text.placeholder}
          lang={languages[0]}
          spellcheck={false}
          value={input.value}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
        <div class="row">
          <select
            aria-label={text.model}
            value={choice.value}
            onChange={({ currentTarget }) => {
              choice.value = currentTarget.value as ModelChoice;
            }}
          >
            <option value="auto">{detected ? `${text.auto}: ${detected}` : text.auto}</option>
            <option value="vi">{text.vi}</option>
            <option value="en">{text.en}</option>
            {ownModel.value && <option value="own">{`${text.own}: ${ownModel.value.name}`}</option>}
          </select>
          <FileButton label={text.openModel} onFiles={([file]) => openModel(file)} />
        </div>
      </div>
      <div class="examples">
        <span class="quiet">{text.examples}</span>
        {setAside.value && setAside.value !== input.value && (
          <button type="button" onClick={() => show(setAside.value)}>
            ← {text.back}
          </button>
        )}
        {order.flatMap((code) =>
          examples[code].map((example) => (
            <button
              key={example}
              type="button"
              lang={code}
              title={example}
              aria-pressed={example === input.value}
              onClick={() => {
                if (choice.value !== "own" || languages[0] !== code) choice.value = "auto";
                show(example);
              }}
            >
              {example}
            </button>
          )),
        )}
      </div>
    </div>
  );
}
