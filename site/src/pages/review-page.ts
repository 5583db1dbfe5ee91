/** The Review page's script. */

import { mountReview } from "../review/review";
import { start } from "./start";

start().then(mountReview);
