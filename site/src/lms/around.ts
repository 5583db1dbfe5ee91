/** The player around this page, if it is a page of a SCORM package. */

import { page } from "../pages/page";
import type { Player } from "./contract";

export const player: Player | undefined = page.packed ? parent.tinkerbookPlayer : undefined;
