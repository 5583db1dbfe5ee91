/** TeX to HTML, at build time. */

import katex from "katex";

export interface Formula {
  tex: string;
  display: boolean;
}

type Typeset = { html: string } | { error: string };

/** Commands whose effect reaches past a \qquad, to the end of the formula. */
const FAR_REACHING =
  /\\(\\|(tag|color|[gex]?def|let|\w*command|\w+style|\w+size|tiny|small|large|huge|bf|rm|it|over)\b)/i;

/** Equations that stand side by side are set one by one, so that a narrow screen can stack them. */
export function typeset({ tex, display }: Formula, colours: string[]): Typeset {
  const equations = display && !FAR_REACHING.test(tex) ? tex.split(/\\qquad(?![a-z])/i) : [tex];
  const each = equations.map((equation) => typesetOne({ tex: equation, display }, colours));
  const html = each.flatMap((one) => ("html" in one ? [one.html] : []));
  // A \qquad inside braces or an environment leaves halves that can't stand alone.
  if (html.length < each.length) return typesetOne({ tex, display }, colours);
  return { html: html.join(" ") };
}

function typesetOne({ tex, display }: Formula, colours: string[]): Typeset {
  // \blue{x} takes the same colour as the plots, in either theme.
  const macros = Object.fromEntries(colours.map((c) => [`\\${c}`, `\\htmlClass{${c}}{#1}`]));
  try {
    const html = katex.renderToString(tex, {
      displayMode: display,
      macros,
      strict: false,
      trust: ({ command }) => command === "\\htmlClass",
    });
    return { html };
  } catch (error) {
    return { error: (error as { rawMessage?: string }).rawMessage ?? String(error) };
  }
}
