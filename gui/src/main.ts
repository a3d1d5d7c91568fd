import "./styles/tokens.css";
import "./styles/controls.css";

import { html } from "./dom";

document.body.append(html("h1", {}, "Parlance studio"));
