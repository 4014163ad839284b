// Files that she drops or chooses.

/** @typedef {{ path: string, file: Blob & { lastModified?: number } }} Chosen */

/** A folder is opened as deep as it goes, and its name stays in the paths. @param {DataTransfer} transfer @returns {Promise<Chosen[]>} */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  // A drop can be read only until its event returns, so this comes before any waiting.
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = dropped.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : []));
  return (await Promise.all(found)).flat();
}

/** @param {FileSystemEntry} entry @returns {Promise<Chosen[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(new Blob())),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (let more; (more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;) {
    for (const inner of more) files.push(...(await filesIn(inner)));
  }
  return files;
}

/** @param {FileList | null} list @returns {Chosen[]} */
export const chosenFiles = (list) => [...(list ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** @param {Chosen[]} files @param {Record<string, string>} fields */
export function formOf(files, fields = {}) {
  const form = new FormData();
  for (const { path, file } of files) form.append("files", file, path);
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}
