// A folder's files, each named by its path from the folder's own name down.

const isHidden = (path) => path.split("/").some((step, depth) => depth > 0 && step.startsWith("."));
const paths = new WeakMap();

/** The name that a file is sent under. The server knows a folder by the slashes in it. */
export const pathOf = (file) => paths.get(file) || file.webkitRelativePath || file.name;

export const chosenFiles = (input) => [...input.files].filter((file) => !isHidden(pathOf(file)));

async function filesBelow(entry) {
  const path = entry.fullPath.slice(1);
  if (isHidden(path)) return [];
  if (entry.isFile) {
    const file = await new Promise((...settle) => entry.file(...settle));
    paths.set(file, path);
    return [file];
  }
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    const some = await new Promise((...settle) => reader.readEntries(...settle));
    if (!some.length) return found.flat();
    found.push(...(await Promise.all(some.map(filesBelow))));
  }
}

export async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesBelow))).flat();
}
