// Each test takes linear time: no pattern repeats a group over text of unbounded length.

const DATE = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
/** Leap seconds are refused, since a `Date` cannot hold one. */
const TIME = "([01]\\d|2[0-3])(:[0-5]\\d){2}(\\.\\d+)?(z|[+-]([01]\\d|2[0-3]):[0-5]\\d)";
const LABEL = "(?!-)[a-z\\d-]{1,63}(?<!-)";
/** The plain or quoted name before the `@` of an email address. */
const LOCAL_PART = /(?:[\w!#-'*+/=?^`{-~-]+(?:\.[\w!#-'*+/=?^`{-~-]+)*|"(?:[ !#-[\]-~]|\\[ -~])*")/;
/** A scheme; an optional user, host and port; then a path, query and fragment. It captures an IPv6 address. */
const URI =
  /^[a-z][a-z\d+.-]*:(?:\/\/(?:[^/?#[\]@]*@)?(?:\[(?:v[\da-f]+\.[^/?#[\]@%]+|([^\]]+))\]|[^/?#[\]@:]*)(?::\d*)?(?![^/?#])|(?!\/\/))[^#[\]]*(?:#[^#[\]]*)?$/i;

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

function parses(url: string): boolean {
  try {
    return Boolean(new URL(url));
  } catch {
    return false;
  }
}

/** The test for a `URL` parameter. Unlike the `uri` format, it takes what a browser takes, such as "https://é.fr/é". */
export const isUrl = (text: string): boolean =>
  // The parser would silently strip spaces and control characters, and read a backslash as a slash.
  !/[\s\\]|[^!-~\xa0-\uffff]/.test(text) &&
  // It takes quadratic time over a host that is not ASCII, and no real host is this long.
  !/^(https?|wss?|ftp|file):\/*(?!\/)([^/?#]*@)?[^/?#@]{300}[^/?#@]*(?![^/?#])/i.test(text) &&
  parses(text);

const isIpv4 = (text: string): boolean => /^((25[0-5]|(2[0-4]|1\d|[1-9])?\d)(\.(?!$)|$)){4}$/.test(text);
const isIpv6 = (text: string): boolean => /^[\da-f:.]+$/i.test(text) && parses(`a://[${text}]`);
/** A label in punycode ("xn--…") is not decoded, so it passes even if it spells a name that IDNA forbids. */
const isHostname = /* @__PURE__ */ wholly(`${LABEL}(\\.${LABEL})*`, 253);

/** RFC 5321: a plain or quoted name, at a host or at an IP address in brackets. */
const isMailbox = /* @__PURE__ */ wholly(`${LOCAL_PART.source}@(${LABEL}(\\.${LABEL})*|\\[[^[\\]]+\\])`, 254);

/** Whether what stands in the brackets of `ada@[192.0.2.1]` or `ada@[IPv6:::1]` is an address. */
const isAddress = (text: string): boolean => (/^IPv6:/i.test(text) ? isIpv6(text.slice(5)) : isIpv4(text));

const isEmail = (text: string): boolean =>
  isMailbox(text) && (!text.endsWith("]") || isAddress(text.slice(text.lastIndexOf("[") + 1, -1)));

/** RFC 3986. */
function isUri(text: string): boolean {
  const parts = !/[^\w!#-;=?-[\]~]|%(?![\da-f]{2})/i.test(text) && URI.exec(text);
  return !!parts && (!parts[1] || isIpv6(parts[1]));
}

/** The string formats that are enforced, each with its test. */
export const FORMATS: Readonly<Record<string, (text: string) => boolean>> = {
  "date-time": /* @__PURE__ */ onRealDay(`${DATE}t${TIME}`),
  date: /* @__PURE__ */ onRealDay(DATE),
  time: /* @__PURE__ */ wholly(TIME),
  // RFC 3339 skips no unit between two others, so "PT1H5S" must be written "PT1H0M5S".
  duration: (text) => /^P(?!$|.*(Y\d+D|H\d+S))((\d+Y)?(\d+M)?(\d+D)?(T(?!$)(\d+H)?(\d+M)?(\d+S)?)?|\d+W)$/.test(text),
  email: isEmail,
  hostname: isHostname,
  ipv4: isIpv4,
  ipv6: isIpv6,
  uri: isUri,
  // Written out, the digits match over twice as fast as they do with counts.
  uuid: /* @__PURE__ */ wholly([8, 4, 4, 4, 12].map((count) => "[\\da-f]".repeat(count)).join("-")),
};

/** Shown for the formats that models often write without an offset. */
export const FORMAT_EXAMPLES: Readonly<Record<string, string>> = {
  "date-time": "2030-01-31T09:30:00Z",
  date: "2030-01-31",
  time: "09:30:00Z",
};
