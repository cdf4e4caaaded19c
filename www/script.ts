// dist/exclusive-time.js and its full twin: each defines the element, and puts the API on `window`.
import { isLean } from "built:packed";
import { offer } from "./engine/lean.js";
import { load } from "./engine/load.js";
import "./element/index.js";
import { analyze, exclusiveTime, renderSvg } from "./index.js";

Object.assign(globalThis, { ExclusiveTime: { analyze, exclusiveTime, renderSvg } });
if (!isLean) offer(load);
