import "../portraits.js";
import "./aside.js";
import "./attention.js";
import "./finale.js"; // First, since it decides which controls are on show.
import "./buttons.js";
import "./countdown.js";
import "./fields.js";
import "./focus.js";
import "./glossary.js";
import "./keys.js";
import "./moves.js";
import "./narrator.js";
import "./season.js";
import "./talk.js";
import "./tournament.js";
import "./welcome.js";
import { connect } from "./connection.js";

connect();
