// The plan of where to lay each piece, and beside it the live picture.

import "./forms.js";
import { Photo, watchLive } from "./photo.js";

const [, live] = [...document.querySelectorAll(".photo")].map((element) => new Photo(element));
if (live) watchLive(live);
