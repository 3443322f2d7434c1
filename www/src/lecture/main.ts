// The example lecture is a plain reveal.js deck. Its slides are in lecture.html.
import "@fontsource-variable/inter/wght.css";
import "reveal.js/reveal.css";
import "../styles/lecture.css";
import Reveal from "reveal.js";
import { enableOffline } from "../offline/register.ts";
import { qrCode } from "../share/qr-code.ts";
import { addKatexStyles } from "../styles/katex.ts";
import { watchReadiness } from "./printing.ts";

const link = document.querySelector("#join") as HTMLAnchorElement;
(link.querySelector("img") as HTMLImageElement).src = qrCode(link.href)?.toDataURL() ?? "";

addKatexStyles();
watchReadiness();
new Reveal({
  width: 1280,
  height: 720,
  margin: 0.03,
  center: false,
  hash: true,
  transition: "fade",
  // A slide that is not laid out cannot draw its pictures, and would be printed without them.
  viewDistance: 99,
  mobileViewDistance: 99,
}).initialize();
enableOffline();
