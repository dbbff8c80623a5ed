// A text editor that marks errors at their lines.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, lineNumbers } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../simulation/protocol";

const scenarioLanguage = StreamLanguage.define({
  token(stream: StringStream): string | null {
    const isFirst = stream.string.slice(0, stream.pos).trim() === "";
    if (stream.eatSpace()) {
      return null;
    }
    if (stream.match(/#.*/)) {
      return "comment";
    }
    if (stream.match(/"[^"]*"?/)) {
      return "string";
    }
    stream.match(/[^\s#"]+/);
    return isFirst ? "keyword" : /^[-\d.,%]+$/.test(stream.current()) ? "number" : null;
  },
});

/** Marks a change that the user did not type. */
const fromOutside = Annotation.define<boolean>();

function diagnostic(text: Text, { line = 1, start = 0, end = Infinity, reason }: Problem): Diagnostic {
  const { from, to } = text.line(Math.min(line, text.lines));
  return {
    from: Math.min(from + start, to),
    to: Math.min(from + end, to),
    severity: "error",
    message: reason,
  };
}

interface EditorProps {
  name: string;
  text: string;
  problems: readonly Problem[];
  /** The cursor goes to this whenever it changes. */
  focus: Problem | undefined;
  onChange: (text: string) => void;
}

export function Editor({ name, text, problems, focus, onChange }: EditorProps): JSX.Element {
  const [holder, view, changed] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(onChange)];
  changed.current = onChange;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) {
        changed.current(state.doc.toString());
      }
    });
    const language = name.endsWith(".toml") ? StreamLanguage.define(toml) : scenarioLanguage;
    const label = EditorView.contentAttributes.of({ "aria-label": name });
    const extensions = [
      minimalSetup,
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      oneDark,
      language,
      label,
      listener,
    ];
    view.current = new EditorView({ doc: text, extensions, parent: holder.current ?? undefined });
    return () => view.current?.destroy();
  }, [name]);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state && !state.doc.eq(state.toText(text))) {
      view.current?.dispatch({
        changes: { from: 0, to: state.doc.length, insert: text },
        annotations: fromOutside.of(true),
      });
    }
  }, [text]);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state) {
      view.current?.dispatch(
        setDiagnostics(
          state,
          problems.map((problem) => diagnostic(state.doc, problem)),
        ),
      );
    }
  }, [problems]);

  useLayoutEffect(() => {
    if (focus && view.current) {
      const { from, to } = diagnostic(view.current.state.doc, focus);
      view.current.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.current.focus();
    }
  }, [focus]);

  return <div class="editor" ref={holder} />;
}
