-- Format 3: scans, their review, and their delivery to the PACS.

-- The results that have slices. A search for the key costs far less than parsing each result.
CREATE TABLE scans (image_id INTEGER PRIMARY KEY, is_signed INTEGER NOT NULL DEFAULT 0);
CREATE INDEX scans_unsigned ON scans (image_id) WHERE NOT is_signed;
CREATE TRIGGER scan_recorded AFTER INSERT ON results WHEN instr(new.body, CAST('"slices":[' AS BLOB)) BEGIN
    INSERT INTO scans (image_id) VALUES (new.image_id);
END;
-- Formats 1 and 2 signed a scan through its specimen.
INSERT INTO scans SELECT image_id, EXISTS (
    SELECT 1 FROM specimen_images JOIN specimens ON specimens.id = specimen_id
    WHERE specimen_images.image_id = results.image_id AND state = 'counted' AND signature_id IS NOT NULL
) FROM results WHERE instr(body, CAST('"slices":[' AS BLOB));

-- Who did what to a scan, in order. A row is never changed, so each signed version can be derived again.
CREATE TABLE scan_steps (
    id INTEGER PRIMARY KEY,
    image_id INTEGER NOT NULL,
    action TEXT NOT NULL,       -- accept, reject, sign or amend
    foci TEXT NOT NULL,         -- a JSON list of focus numbers, from 1
    note TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX scan_steps_by_image ON scan_steps (image_id);

-- The last attempt to send each version of a scan that reached the PACS, or could not be encoded.
CREATE TABLE pacs_deliveries (
    image_id INTEGER NOT NULL,
    step_id INTEGER NOT NULL,   -- the step that signed it, or 0 for the model's own answer
    uid_seed TEXT NOT NULL,     -- from which its UIDs are derived
    error TEXT,                 -- null once the PACS has stored it
    at REAL NOT NULL,
    PRIMARY KEY (image_id, step_id)
) WITHOUT ROWID;
