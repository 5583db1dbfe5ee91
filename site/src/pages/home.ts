/** The home page's script. */

import { mountDue } from "../review/due";
import { stockAhead } from "../runtime/page/status";
import { mountPictures } from "./pictures";
import { start } from "./start";

start().then(mountDue);
mountPictures();
addEventListener("load", stockAhead);
