import { preference, setPreference } from "../storage";
import type { Command } from "../widgets/menu";

const THEMES = { system: "As the system", light: "Light", dark: "Dark" };

/** Applies the user's theme from now on, and gives the commands that choose another. */
export function followTheme(): Command[] {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let theme = Object.keys(THEMES).find((name) => name === preference("theme")) ?? "system";
  const apply = () => {
    const isDark = theme === "system" ? systemIsDark.matches : theme === "dark";
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  };
  systemIsDark.addEventListener("change", apply);
  apply();

  return Object.entries(THEMES).map(([name, label]) => ({
    label,
    isChosen: () => theme === name,
    run() {
      theme = name;
      setPreference("theme", name);
      apply();
    },
  }));
}
