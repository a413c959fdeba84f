// Reads a style sheet and a list of classes, and prints the sheet less the selectors that need one.
import postcss from "postcss";

const { sheet, classes } = await new Response(Deno.stdin.readable).json();
const unused = new Set(classes);
// A class in brackets, as in :not(.a) or :is(.a, .b), need not be on the page.
const needs = (selector) => selector.replace(/[([].*[)\]]/, " ").match(/(?<=\.)[\w-]+/g) ?? [];

const root = postcss.parse(sheet, { map: false });
root.walkRules((rule) => {
  const kept = rule.selectors.filter((each) => !needs(each).some((name) => unused.has(name)));
  if (kept.length) rule.selectors = kept;
  else rule.remove();
});
root.walkAtRules((group) => {
  if (group.nodes?.length === 0) group.remove();
});
console.log(JSON.stringify(root.toString()));
