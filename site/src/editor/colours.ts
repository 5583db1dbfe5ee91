/** Tokens get Pygments' class names, so one stylesheet colours static code and the editor. */

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
    { tag: [tags.string, tags.escape], class: "s" },
    { tag: tags.comment, class: "c1" },
    { tag: tags.number, class: "mi" },
    { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
    { tag: tags.definition(tags.className), class: "nc" },
  ]),
);
