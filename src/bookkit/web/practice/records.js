// The format of a reader's records, and how two copies are joined. docs/practice.md describes it.
const isText = (value) => typeof value === "string";
const isTexts = (value) => Array.isArray(value) && value.every(isText);
const isFlag = (value) => typeof value === "boolean";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isRecords = (value) => value?.constructor === Object && Object.values(value).every(isRecord);
const FIELDS = new Map([
  [isCount, "at missed opened due read score total"],
  [isFlag, "done slipped optional closed retry"],
  [isText, "verdict choice code solved message example page anchor"],
  [isTexts, "typed items earlier"],
  [isRecords, "answers"],
].flatMap(([isSound, names]) => names.split(" ").map((name) => [name, isSound])));

// Unknown fields pass, so that a later edition may add some.
export const isRecord = (record) =>
  isCount(record?.at) &&
  Object.entries(record).every(([name, value]) => FIELDS.get(name)?.(value) ?? true);

const isRight = ({ verdict }) => verdict === "right";
export const solvedIn = (record) => isRight(record) ? record.code : record.solved;

// The fields that keep every version in `records` that `code` and `solved` are not.
export function setAside(records, code, solved) {
  const versions = records.flatMap((each) => [...each.earlier ?? [], solvedIn(each), each.code]);
  const earlier = [...new Set(versions)].filter((each) => each && each !== code && each !== solved);
  return { code, solved, earlier: earlier.length ? earlier : undefined };
}

// A right answer wins, and otherwise the later. No code, and no answer in a set or exam, is dropped.
export function joined(ours, theirs) {
  if (!ours || !theirs || JSON.stringify(ours) === JSON.stringify(theirs)) return ours ?? theirs;
  const [first, last] = theirs.at > ours.at ? [ours, theirs] : [theirs, ours];
  const [loser, winner] = isRight(first) && !isRight(last) ? [last, first] : [first, last];
  const record = { ...ours, ...loser, ...winner, at: last.at, missed: last.missed ?? first.missed };
  record.done = first.done || record.done || last.done;
  Object.assign(
    record,
    setAside([ours, theirs], record.code, solvedIn(winner) ?? solvedIn(loser)),
  );
  if (first.answers && last.answers) {
    const slots = Object.keys({ ...ours.answers, ...theirs.answers });
    record.items = [...new Set([last, first].flatMap(({ items = [] }) => items))];
    record.answers = Object.fromEntries(
      slots.map((slot) => [slot, joined(ours.answers[slot], theirs.answers[slot])]),
    );
  }
  return record;
}

// The second edition kept one place, one set and one exam, with a record for each of their answers.
export const isOutdated = (id) => /^(place|set|exam)$|^[se]-/.test(id);

export function upgraded(entries) {
  const answersUnder = (prefix) =>
    Object.fromEntries(
      entries.filter(([id]) => id.startsWith(prefix)).map(([id, answer]) => [id.slice(2), answer]),
    );
  return entries.flatMap(([id, record]) => {
    if (!isOutdated(id)) return [[id, record]];
    if (id === "place") return [[`place-${record.page}`, { ...record, read: record.at }]];
    if (!record.items?.length) return [];
    const answers = answersUnder(`${id[0]}-`);
    return [[`${id}-${record.due ?? record.at}`, { ...record, answers }]];
  });
}
