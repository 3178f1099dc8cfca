/** The report's style sheet, for light and dark screens, phones and print. */
export const STYLE = `
:root { color-scheme: light dark; --page: #f7f7f5; --card: #fff; --ink: #1c2127; --soft: #5d6670; --rule: #e1e3e5; --up: #1f63b8; --down: #c2501c; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171a; --card: #1d2126; --ink: #e6e8ea; --soft: #9aa3ad; --rule: #31373e; --up: #6aa9f4; --down: #f0905e; }
}
body { margin: 0 auto; max-width: 62rem; padding: 2rem 1rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.6rem; overflow-wrap: anywhere; }
h2 { margin: 0; font-size: 1.2rem; }
p { margin: 0.25rem 0 1rem; color: var(--soft); }
.warning { color: var(--down); font-weight: 600; }
section { margin: 1.25rem 0; padding: 1.25rem 1.5rem; background: var(--card); border: 1px solid var(--rule); border-radius: 10px; }
dl { display: flex; flex-wrap: wrap; gap: 0.5rem 2.5rem; margin: 0 0 1.25rem; }
dt { color: var(--soft); font-size: 0.85rem; }
dd { margin: 0; font-size: 1.6rem; font-weight: 600; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: 1rem; }
figure { margin: 0; }
figcaption { font-weight: 600; }
text { fill: var(--soft); font-size: 11px; }
polyline { fill: none; stroke-linejoin: round; }
circle { fill: var(--up); }
.grid { stroke: var(--rule); }
.chance { stroke: var(--soft); stroke-dasharray: 4 4; }
.fold { stroke: var(--up); opacity: 0.3; }
.main { stroke: var(--up); stroke-width: 2.2; }
.scroll { overflow-x: auto; margin: 1rem 0 0.5rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
.wide { width: 100%; }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid var(--rule); text-align: right; }
th { color: var(--soft); font-weight: 500; white-space: nowrap; }
th:first-child, .formula { text-align: left; }
.formula { font: 13px/1.5 ui-monospace, monospace; min-width: 16rem; }
.formula span { color: var(--soft); }
.bar { width: 6rem; min-width: 3rem; }
.bar div { height: 0.6rem; border-radius: 2px; background: var(--up); }
.bar .negative { background: var(--down); }
`;
