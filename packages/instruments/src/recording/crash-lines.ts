// The lines by which firmware tells that it has crashed, or has started anew.

/** Firmware also speaks of these things when all is well: "watchdog timeout set to 5 s". */
const NOT_DENIED = String.raw`(?<!\b(?:no|without|on|installing|registering|enabling) )`;
const SETTING = String.raw` (?:(?!(?:not|while|when|with|in|at|after|but) )\w+ ){0,3}(?:installed|registered|enabled|disabled|armed|set|configured)\b`;
const ZERO_COUNT = String.raw`(?: count)? ?[:=] ?(?:0|no|none|false)(?:$|[,;]| +\w+ ?[:=])`;
/** What follows "Assertion failed" is what was asserted, which may well be 0. */
const NOT_STATUS = String.raw`(?!(?<!failed)(?:${SETTING}|${ZERO_COUNT}))`;
const NOT_A_TIME = String.raw`(?!\W{1,3}(?:is |of )?\d[\d.]* ?(?:[mu]?s|sec\w*)?$)`;
const WATCHDOG = String.raw`(?:watchdog|[iw]?wd[tg])`;

const CRASHES = [
  ...[
    String.raw`(?:hard|bus|usage|mem(?:manage)?|mpu|secure)[ _-]?fault(?:_handler)?`,
    String.raw`panic(?:ked)?`,
    String.raw`stack (?:overflow|smashing)`,
    String.raw`assert(?:ion)?[ _](?:.{0,200}\W)?fail(?:ed|ure)?`,
    String.raw`failed assert(?:ion)?`,
    String.raw`${WATCHDOG} (?:\w+ )?(?:reset|timeout${NOT_A_TIME}|timed out|triggered|expired|fired|bite)`,
    String.raw`reset (?:cause|reason|source|by|due to)\W{1,3}${WATCHDOG}`,
    String.raw`(?:unhandled|unexpected) exception|segmentation fault`,
  ].map((words) => new RegExp(String.raw`${NOT_DENIED}\b(?:${words})\b${NOT_STATUS}`, 'i')),
  /\bASSERT(?:ION)?(?: ?[:!(@]| at | in )/,
  /ZEPHYR FATAL ERROR|Guru Meditation|abort\(\) was called|Brownout detector was triggered/,
  /MbedOS (?:Error Info|Fault Handler)|terminate called |\brst:0x[\da-f]+ \(TG\dWDT/,
  /<error> app: Fatal error|^Exception \(\d+\):$/,
];

/** What boot ROMs and kernels print first. */
const BOOT_BANNER = /\*\*\* Booting (?:Zephyr|nRF Connect)|^rst:0x[\da-f]+ \(\w+\),boot:/;

export function isCrashLine(line: string): boolean {
  return CRASHES.some((crash) => crash.test(line));
}

export function isBootBanner(line: string): boolean {
  return BOOT_BANNER.test(line);
}
