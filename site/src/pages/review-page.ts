/** The Review page's entry. */

import { mountReview } from "../review/review";
import { start } from "./start";

start().then(mountReview);
