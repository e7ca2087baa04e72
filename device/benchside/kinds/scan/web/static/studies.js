// Packs the scan files among the dropped files as one upload, so that each study gets one result.

const IMAGE_SUFFIX = /\.(jpe?g|png|bmp|tiff?|webp|hei[cf])$/i;
const VOLUME_SUFFIX = /\.(nii|hdr|img)(\.gz)?$|\.(bvals?|bvecs?)$/i;
const ARCHIVE_SUFFIX = /\.zip$/i;
// These may lack the prefix that marks DICOM.
const DICOM_SUFFIX = /\.(dcm|ima)(\.gz)?$/i;
const GENERIC_NAME = new RegExp(document.querySelector("[data-generic-name]").dataset.genericName, "i");
const DEFAULT_NAME = "study";
const MAX_NAME_LENGTH = 60;

async function isScanFile({ file }) {
  if (IMAGE_SUFFIX.test(file.name)) return false;
  if ([VOLUME_SUFFIX, ARCHIVE_SUFFIX, DICOM_SUFFIX].some((suffix) => suffix.test(file.name))) return true;
  return (await file.slice(128, 132).text().catch(() => "")) === "DICM";
}

async function listFilesRecursively(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, file: await new Promise((...callbacks) => entry.file(...callbacks)) }];
  const [reader, files] = [entry.createReader(), []];
  // readEntries() returns at most 100 entries per call.
  for (let children; (children = await new Promise((...callbacks) => reader.readEntries(...callbacks))).length; ) {
    for (const child of children) if (!child.name.startsWith(".")) files.push(...(await listFilesRecursively(child)));
  }
  return files;
}

// Scanners number their DICOM files, so only a directory's, a volume's or an archive's name may identify a patient.
function isNamed({ path }) {
  const names = path.split("/").filter(Boolean);
  const fileName = names.pop();
  const stem = fileName.replace(VOLUME_SUFFIX, "").replace(ARCHIVE_SUFFIX, "");
  return [...names, ...(stem === fileName ? [] : [stem])].some((name) => !GENERIC_NAME.test(name));
}

// Returns `files` with the scan files packed into one upload. `entryByFile` maps each to its FileSystemEntry, if any.
export async function groupFiles(files, entryByFile, { specimen }) {
  const [looseFiles, scanFiles, otherFiles] = [[], [], []];
  for (const file of files) {
    const entry = entryByFile.get(file);
    const candidates = entry?.isDirectory ? await listFilesRecursively(entry) : [{ path: file.name, file }];
    const isScanByIndex = await Promise.all(candidates.map(isScanFile));
    candidates.forEach((candidate, index) => (isScanByIndex[index] ? scanFiles : otherFiles).push(candidate));
    if (!isScanByIndex.includes(true)) looseFiles.push(file);
  }
  if (!scanFiles.length) return files;
  const sidecarPaths = new Set(scanFiles.map(({ path }) => path.replace(VOLUME_SUFFIX, ".json")));
  const sidecars = otherFiles.filter(({ path }) => sidecarPaths.has(path) || path.endsWith("/dataset_description.json"));
  const typedName = specimen.trim() || (scanFiles.some(isNamed) ? "" : prompt(`Whose scan is this? Its files do not say, so it is otherwise named "${DEFAULT_NAME}".`));
  const studyFiles = [...scanFiles, ...sidecars];
  const fileList = JSON.stringify(studyFiles.map(({ path, file }) => [path, file.size]));
  const label = scanFiles.length === 1 ? scanFiles[0].file.name : `${scanFiles.length} files of scans`;
  const upload = new File([fileList, "\n", ...studyFiles.map(({ file }) => file)], label);
  const query = { name: [...(typedName?.trim() || DEFAULT_NAME)].slice(0, MAX_NAME_LENGTH).join("") };
  const sidecarFiles = new Set(sidecars.map(({ file }) => file));
  return [...looseFiles.filter((file) => !sidecarFiles.has(file)), Object.assign(upload, { endpoint: "/studies", query })];
}
