// Each test takes linear time: no pattern repeats a group over text of unbounded length.

const DATE = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
/** Leap seconds are refused, since a `Date` cannot hold one. */
const TIME = "([01]\\d|2[0-3])(:[0-5]\\d){2}(\\.\\d+)?(z|[+-]([01]\\d|2[0-3]):[0-5]\\d)";
const ATOM = "[\\w!#-'*+/=?^`{-~-]+";
const LABEL = "(?!-)[a-z\\d-]{1,63}(?<!-)";

function wholly(source: string, maxLength = Infinity): (text: string) => boolean {
  const pattern = new RegExp(`^${source}$`, "i");
  return (text) => text.length <= maxLength && pattern.test(text);
}

function onRealDay(source: string): (text: string) => boolean {
  const fits = wholly(source);
  return (text) => {
    if (!fits(text)) return false;
    const day = Number(text.slice(8, 10));
    // Date rolls 30 February over into March.
    return day < 29 || new Date(text.slice(0, 10)).getUTCDate() === day;
  };
}

function isUrl(text: string): boolean {
  try {
    return Boolean(new URL(text));
  } catch {
    return false;
  }
}

/** The string formats that are enforced, each with its test. */
export const FORMATS: Readonly<Record<string, (text: string) => boolean>> = {
  "date-time": /* @__PURE__ */ onRealDay(`${DATE}t${TIME}`),
  date: /* @__PURE__ */ onRealDay(DATE),
  time: /* @__PURE__ */ wholly(TIME),
  duration: (text) => /^P(?!$)((\d+Y)?(\d+M)?(\d+D)?(T(?!$)(\d+H)?(\d+M)?(\d+S)?)?|\d+W)$/.test(text),
  email: /* @__PURE__ */ wholly(`${ATOM}(?:\\.${ATOM})*@${LABEL}(?:\\.${LABEL})+`, 254),
  hostname: /* @__PURE__ */ wholly(`(${LABEL}(\\.|$))+`, 253),
  ipv4: (text) => /^((25[0-5]|(2[0-4]|1\d|[1-9])?\d)(\.(?!$)|$)){4}$/.test(text),
  ipv6: (text) => /^[\da-f:.]+$/i.test(text) && isUrl(`a://[${text}]`),
  // The URL parser would silently strip spaces and control characters, and read a backslash as a slash.
  uri: (text) => !/[\s\\]|[^!-~\xa0-\uffff]/.test(text) && isUrl(text),
  // Written out, the digits match over twice as fast as they do with counts.
  uuid: /* @__PURE__ */ wholly([8, 4, 4, 4, 12].map((count) => "[\\da-f]".repeat(count)).join("-")),
};

/** Shown for the formats that models often write without an offset. */
export const FORMAT_EXAMPLES: Readonly<Record<string, string>> = {
  "date-time": "2030-01-31T09:30:00Z",
  date: "2030-01-31",
  time: "09:30:00Z",
};
