/** A page that lists or previews designs. */

import { drawThumbnails } from "../editor/thumbnails.js";

drawThumbnails(document);
