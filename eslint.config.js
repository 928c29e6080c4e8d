/** Holds scripts and styles to the oldest supported browser. Biome does the rest. */

import css from "@eslint/css";
import mdn from "@mdn/browser-compat-data" with { type: "json" };

const FLOOR = "15.4";
const message = `iOS ${FLOOR} lacks it. If it is only a name of ours, see eslint.config.js.`;

// Classes and members are known only by name, and these are also names of ours.
const OUR_NAMES = ["command", "connection", "drop"];
// The site does without these, so each may be used through `?.`.
const OPTIONAL = ["userActivation", "vibrate", "wakeLock"];

/** Whether, by MDN's data, the oldest browser has a feature with no prefix or flag. */
function works(feature) {
  return [feature.__compat?.support.safari_ios ?? []].flat().some((support) => {
    const { version_added: from, version_removed: until, ...terms } = support;
    const isPlain = !(terms.prefix || terms.alternative_name || terms.flags);
    return isPlain && isReached(from) && !isReached(until);
  });
}

/** `tsc` refuses these already, and they take many everyday names. */
function isExotic(feature) {
  const status = feature.__compat?.status;
  return !status?.standard_track || status.experimental;
}

function isReached(version) {
  return version && version.replace("≤", "").localeCompare(FLOOR, "en", { numeric: true }) <= 0;
}

const parts = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const working = (feature) => parts(feature).flatMap(([name, part]) => (works(part) ? name : []));
const lacking = (feature) =>
  parts(feature).flatMap(([name, part]) => (works(part) || isExotic(part) ? [] : name));
const forbid = (...selectors) => ["error", ...selectors.map((selector) => ({ selector, message }))];

const globals = { ...mdn.api, ...mdn.javascript.builtins };
const classes = working(globals);
const isName = (name) => !name.includes("_") && ![...OUR_NAMES, ...OPTIONAL].includes(name);
const lackingGlobals = [...new Set([...lacking(globals), ...lacking(mdn.api.Window)])].filter(
  isName,
);
const namesThatWork = new Set(classes.flatMap((name) => working(globals[name])));
const lackingMembers = classes.flatMap((object) =>
  lacking(globals[object]).map((member) => {
    const property = member.replace(/_static$/, "");
    // Where another class has a member of that name, only `Class.member` is sure to be meant.
    return isName(member) && !namesThatWork.has(member) ? { property } : { object, property };
  }),
);

const scripts = {
  files: ["**/*.js"],
  languageOptions: { ecmaVersion: 2022 },
  rules: {
    "no-restricted-globals": ["error", ...lackingGlobals.map((name) => ({ name, message }))],
    "no-restricted-properties": [
      "error",
      ...new Map(lackingMembers.map((it) => [JSON.stringify(it), { ...it, message }])).values(),
    ],
    "no-restricted-syntax": [
      ...forbid(
        "StaticBlock",
        String.raw`Literal[regex.pattern=/\(\?<[=!]/]`, // a lookbehind
        "NewExpression[callee.name=FormData][arguments.length>1]", // with a submitter
        `[optional=false] > MemberExpression[property.name=/^(${OPTIONAL.join("|")})$/]`,
      ),
      { selector: "TemplateLiteral TemplateLiteral", message: "rjsmin misreads nested templates." },
    ],
  },
};

// Without these a page is only a little less smooth.
const HARMLESS = ["forced-color-adjust", "overflow-anchor"];

const styles = {
  files: ["**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: {
    // What every browser had by 2021, and what else the oldest one has.
    "css/use-baseline": [
      "error",
      {
        available: 2021,
        allowProperties: [
          ...["accent-color", "appearance", "color-scheme", "contain", "outline"],
          ...["rotate", "scale", "translate", "user-select", ...HARMLESS],
        ],
        allowPropertyValues: {
          "align-content": ["start", "end"], // in a grid
          "align-self": ["start", "end"],
          float: ["inline-start", "inline-end"],
          "overflow-wrap": ["anywhere"],
        },
        allowSelectors: ["backdrop", "focus-visible", "has", "marker"],
        allowUnits: ["dvh", "svh"],
      },
    ],
    "no-restricted-syntax": forbid(
      "FeatureRange", // as in (width < 720px)
      "Rule :matches(Rule, Atrule)",
      "Block:not(:has(> [property='-webkit-user-select'])) > [property='user-select']",
    ),
  },
};

export default [scripts, styles];
