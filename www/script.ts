// dist/exclusive-time.js: defines the element, and puts the API on `window`.
import "./element/index.js";
import { analyze, exclusiveTime, renderSvg } from "./index.js";

Object.assign(globalThis, { ExclusiveTime: { analyze, exclusiveTime, renderSvg } });
