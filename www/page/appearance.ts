// Light or dark, and the presentation view.
import { button, fill } from "../view/dom.js";
import type { Model } from "../view/model.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const { style, classList } = document.documentElement;

export const isDark = (): boolean => (style.colorScheme ? style.colorScheme === "dark" : system.matches);

/** The page follows the system. The button overrides that for this visit, as a projector may call for. */
export function themeButton(model: Model): HTMLElement {
  system.addEventListener("change", () => model.restyle());
  const toggle = (): void => {
    style.colorScheme = isDark() ? "light" : "dark";
    model.restyle();
  };
  return button("◐", toggle, { "aria-label": "Switch between light and dark", title: "Light or dark" });
}

export function presentButton(model: Model): HTMLElement {
  const present = (isOn: boolean): void => {
    classList.toggle("presenting", isOn);
    fill(control, isOn ? "Exit presentation" : "Present");
    model.restyle();
    // Where full screen is refused, the large type is still worth having.
    if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  };
  const control = button("Present", () => present(!classList.contains("presenting")), { class: "present" });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && classList.contains("presenting") && present(false));
  return control;
}
