import { render } from "preact";
import { App } from "./app.js";
import { start } from "./engine.js";
import { restore } from "./puzzle/state.js";
import "../../crates/pictures/src/stepper.css";
import "./styles/base.css";
import "./styles/puzzle.css";
import "./styles/file.css";

const root = document.getElementById("app") as HTMLElement;

start()
  .then(restore)
  .then(
    () => render(<App />, root),
    (error: unknown) => {
      const advice = "This page needs a recent browser, with WebAssembly switched on.";
      render(<p class="notice bad">{`${advice} (${String(error)})`}</p>, root);
    },
  );
