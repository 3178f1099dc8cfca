import type { FunctionComponent } from "preact";
import { named } from "../shell/faults.js";
import { text } from "../shell/text.js";
import { Fault } from "./fault.js";
import { useAnswer } from "./use-answer.js";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  return function Lazy(props) {
    const { fault } = useAnswer(async () => {
      Loaded ??= await load();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return fault ? <Fault error={named("Unloaded", fault.message)} /> : <p class="quiet waiting">{text.loading}</p>;
  };
}
