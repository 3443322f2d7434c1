import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { DataFile, Dataset, init } from "hidden-bits";

await init();

const fixture = (extension, name = "pets") =>
  readFileSync(new URL(`../fixtures/workbooks/${name}.${extension}`, import.meta.url));

/** A workbook with one of its parts rewritten. */
function edited(extension, part, edit) {
  const parts = unzipSync(fixture(extension));
  const text = edit(strFromU8(parts[part]));
  assert.notEqual(text, strFromU8(parts[part]));
  return zipSync({ ...parts, [part]: strToU8(text) });
}

for (const extension of ["xlsx", "xls", "ods"]) {
  test(`a workbook saved as .${extension} gives its first sheet with cells, or the one named`, async () => {
    const pets = Dataset.parse(fixture(extension));
    assert.deepEqual([...pets.values()], [1, 1, 0.25, 0, Number.NaN, 1]);
    assert.deepEqual(pets.columnNames, ['has "fur", or not', "swims", "share"]);
    assert.deepEqual(Object.fromEntries(pets.annotations), { id: ["7", "8"], seen: ["2026-01-05", "2026-02-06"] });

    const file = await DataFile.open(new Blob([fixture(extension)]), { sheet: "Zählung" });
    assert.deepEqual([file.sheet, file.sheets], ["Zählung", ["Blank", "Pets", "Zählung"]]);
    await assert.rejects(file.read(), /^Error: Line 4, column "c" holds "3"/);
    assert.deepEqual([...(await file.read({ threshold: 2 })).values()], [0, 0, 0, 1]);
    assert.throws(() => Dataset.parse(fixture(extension), { sheet: "Blank" }), /"Blank" is empty/);
    assert.throws(() => Dataset.parse(fixture(extension), { sheet: "Pet" }), /one of: Blank, Pets, Zählung/);
  });

  test(`a .${extension} file's merged cells share their value, and its uncomputed formulas are refused`, () => {
    const sites = Dataset.parse(fixture(extension, "sites"));
    assert.deepEqual(sites.columnNames, ["wet", "oak", "ash"]);
    assert.deepEqual([...sites.values()], [1, 1, 1, 1, 0, 1, 0, 1, 0, 0, Number.NaN, 1]);
    assert.deepEqual(sites.annotations.get("site"), ["north", "north", "south", "south"]);
    assert.match(sites.annotations.get("duration")[0], /^(PT)?36[:H]00/);
    assert.throws(() => Dataset.parse(fixture(extension, "sites"), { sheet: "Sums" }), /cell B2 .* without its value/);
  });

  test(`damage to a .${extension} file gives a refusal or a table, and harms no later reading`, () => {
    const whole = fixture(extension);
    const refusals = Array.from({ length: 100 }, (_, trial) => {
      const at = 4 + ((trial * 7919) % (whole.length - 4));
      try {
        Dataset.parse(trial % 4 ? Uint8Array.from(whole).fill(0xff, at, at + 2) : whole.subarray(0, at)).free();
        return [];
      } catch (error) {
        return error.code;
      }
    });
    assert.deepEqual([...new Set(refusals.flat())], ["invalid-data"]);
    assert.equal(Dataset.parse(whole).rows, 2);
  });
}

test("a formula gives its saved value, unless a 0 stands in for each", () => {
  const withValue = (cell) => {
    const parts = unzipSync(fixture("xlsx", "sites"));
    const xml = strFromU8(parts["xl/worksheets/sheet2.xml"]).replace(/<c r="B2".*?<\/c>/, cell);
    return Dataset.parse(zipSync({ ...parts, "xl/worksheets/sheet2.xml": strToU8(xml) }), { sheet: "Sums" }).values();
  };
  assert.deepEqual([...withValue('<c r="B2"><f>A2</f><v>1</v></c>')], [1, 1, 0, 0]);
  assert.deepEqual([...withValue('<c r="B2" t="str"><f>""</f><v></v></c>')], [1, Number.NaN, 0, 0]);
  assert.throws(() => withValue('<c r="B2"><f>A2</f><v>0</v></c>'), /without its value/);
});

test("a hidden sheet is passed over unless it is named", () => {
  const hidden = edited("xlsx", "xl/workbook.xml", (xml) => xml.replace(/("Pets"[^>]*)visible/, "$1hidden"));
  assert.deepEqual(Dataset.parse(hidden, { threshold: 2 }).columnNames, ["a;b", "c"]);
  assert.equal(Dataset.parse(hidden, { sheet: "Pets" }).columns, 3);
});

test("a small workbook that would unpack to something huge is refused", () => {
  const withCell = (place) =>
    edited("xlsx", "xl/worksheets/sheet2.xml", (xml) =>
      xml.replace("</sheetData>", `<row><c r="${place}"><v>1</v></c></row></sheetData>`),
    );
  assert.throws(() => Dataset.parse(withCell("XFD1048576")), /stray cell/);
  assert.throws(() => Dataset.parse(withCell("K1000000")), /spans 999999 rows and 10 columns/);
  const repeated = edited("ods", "content.xml", (xml) =>
    xml
      .replaceAll("<table:table-row", '$& table:number-rows-repeated="100000"')
      .replaceAll("<table:table-cell", '$& table:number-columns-repeated="50"'),
  );
  assert.throws(() => Dataset.parse(repeated), /too large once unpacked/);
  // The unpacked size of the first part stands 24 bytes into the archive's directory.
  const overstated = Buffer.from(fixture("xlsx"));
  overstated.writeUInt32LE(2 ** 30, overstated.indexOf("PK\x01\x02") + 24);
  assert.throws(() => Dataset.parse(overstated), /unpacks to more than 512 MiB/);
});

test("other archives, and sheets of other files, are refused by name", () => {
  assert.throws(() => Dataset.parse(zipSync({ "a.csv": strToU8("1,0") })), /zip archive/);
  assert.throws(() => Dataset.parse(strToU8("1,0"), { sheet: "Pets" }), /not a workbook/);
  assert.throws(() => Dataset.parse(fixture("xlsx"), { sheet: 1 }), /by its name/);
});
