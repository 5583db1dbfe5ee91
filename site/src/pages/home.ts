/** The home page's entry. */

import { mountPictures } from "./pictures";
import { mountDue } from "../review/due";
import { stockAhead } from "../runtime/page/status";
import { start } from "./start";

start().then(mountDue);
mountPictures();
addEventListener("load", stockAhead);
