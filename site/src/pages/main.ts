/** The script of a lesson, and of any page that has none of its own. */

import { start } from "./start";

start();
