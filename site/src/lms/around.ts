/** Find the SCORM player in the window around this page, if the page is in a package. */

import { page } from "../pages/page";
import type { Player } from "./contract";

export const player: Player | undefined = page.packed ? parent.tinkerbookPlayer : undefined;
