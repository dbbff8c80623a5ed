// The page: its tabs, the scene, the open panel and the notices.

import type { JSX } from "preact";
import icon from "../../icon.svg";
import { share } from "../state/exchange";
import { dismiss, notices } from "../state/notices";
import { openTab, TABS, type Tab, tab } from "../state/work";
import { BreachPanel } from "./breach";
import { RangePanel } from "./range";
import { ScriptPanel } from "./script";
import { Timeline } from "./timeline";
import { TriagePanel } from "./triage";
import { Viewport } from "./viewport";

const PANELS = { range: RangePanel, breach: BreachPanel, triage: TriagePanel, script: ScriptPanel };

function Notices(): JSX.Element {
  return (
    <div class="notices" role="alert">
      {notices.value.map((notice) => (
        <div key={notice} class={notice.isError ? "error" : ""}>
          <p>{notice.text}</p>
          <button type="button" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ×
          </button>
          {notice.link && (
            <input
              aria-label="Link"
              readOnly
              value={notice.link}
              onFocus={(event) => event.currentTarget.select()}
            />
          )}
        </div>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const Panel = PANELS[tab.value];
  return (
    <>
      <header>
        <h1>
          <img src={icon} alt="" />
          <span>Woundline</span>
        </h1>
        <nav aria-label="Tabs">
          {(Object.entries(TABS) as [Tab, string][]).map(([key, text]) => (
            <button
              key={key}
              type="button"
              aria-current={tab.value === key ? "page" : undefined}
              onClick={() => openTab(key)}
            >
              {text}
            </button>
          ))}
        </nav>
        <button type="button" onClick={share}>
          Share
        </button>
      </header>
      <main class={tab.value}>
        <div class="stage">
          <Viewport />
          <Timeline />
        </div>
        <aside key={tab.value} aria-label={TABS[tab.value]}>
          <Panel />
        </aside>
      </main>
      <Notices />
    </>
  );
}
