// Light or dark. The page follows the system, unless its address says `?theme=dark` or `?theme=light`. A button
// overrides either for this visit, as a projector may call for.
import { effect, signal } from "@preact/signals";
import { model } from "./workspace.js";

const system = matchMedia("(prefers-color-scheme: dark)");

const told = new URLSearchParams(location.search).get("theme");
const isUsuallyDark = (): boolean => told === "dark" || (told !== "light" && system.matches);

export const isDark = signal(isUsuallyDark());

export function followTheme(): void {
  system.addEventListener("change", () => {
    isDark.value = isUsuallyDark();
  });
  effect(() => {
    document.documentElement.classList.toggle("dark", isDark.value);
    model.view.restyled.value = model.view.restyled.peek() + 1;
  });
}
