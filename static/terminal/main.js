/** Where the page's code starts. */

import { Page } from "./page.js";

await new Page().start();
