import "@fontsource-variable/inter/wght.css";
import "./style/page.css";
import "./style/controls.css";
import "./style/stage.css";
import "./style/panels.css";
import { render } from "preact";
import { openFiles, openLink } from "./state/exchange";
import { startPatient } from "./state/patient";
import { startPlayer } from "./state/player";
import { App } from "./ui/app";

openLink();
addEventListener("hashchange", openLink);
addEventListener("dragover", (event) => event.preventDefault());
// It is caught on its way down, or the editor would paste the file into the scenario.
addEventListener(
  "drop",
  (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      event.stopPropagation();
      void openFiles(files);
    }
  },
  { capture: true },
);

const root = document.getElementById("app") ?? document.body;
root.replaceChildren();
render(<App />, root);
startPlayer();
startPatient();
