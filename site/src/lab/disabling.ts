/** Disable a lab's controls while it shows its first state in place of a saved or linked one. */

import { findAll } from "../pages/page";

const CONTROLS = "fieldset[data-control], [data-do]:not([data-do=back]), button[data-key]";

/** Disable what would act on a state that is not on show. Returns the way to enable it again. */
export function disableControls(form: HTMLFormElement): () => void {
  const controls = findAll<HTMLButtonElement>(form, CONTROLS).filter((each) => !each.disabled);
  const disable = (isOn: boolean) => {
    for (const control of controls) control.disabled = isOn;
  };
  disable(true);
  return () => disable(false);
}
