-- Format 1, as released. It never changes.

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- One row for each accepted image, kept for good.
CREATE TABLE images (
    id INTEGER PRIMARY KEY,
    intake TEXT NOT NULL,  -- inbox, watch, mqtt or page
    model TEXT NOT NULL,
    specimen TEXT,
    name TEXT NOT NULL,    -- the result's id
    source TEXT NOT NULL,
    sha256 TEXT,
    size INTEGER NOT NULL,
    received REAL NOT NULL
);
CREATE INDEX requests ON images (source, sha256) WHERE intake = 'mqtt';

-- The image's bytes, or its path below the data folder once it is safely there.
CREATE TABLE originals (image_id INTEGER PRIMARY KEY, path BLOB, data BLOB);
CREATE INDEX originals_by_path ON originals (path) WHERE path IS NOT NULL;

-- Images that have no result yet, and where each result is to go.
CREATE TABLE pending (image_id INTEGER PRIMARY KEY);
CREATE TABLE replies (image_id INTEGER NOT NULL, address BLOB NOT NULL, PRIMARY KEY (image_id, address))
    WITHOUT ROWID;

-- Exactly one for each image, kept for good. Ids rise in the order of storing.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    image_id INTEGER NOT NULL UNIQUE,
    received REAL NOT NULL,
    model TEXT NOT NULL,
    specimen TEXT,
    status TEXT NOT NULL,
    setup TEXT,            -- for a rejection: the models and options that it was made under
    body BLOB NOT NULL     -- the result's JSON
);
CREATE INDEX results_by_time ON results (received);
CREATE INDEX results_by_specimen ON results (specimen) WHERE specimen IS NOT NULL;
CREATE INDEX results_not_ok ON results (status) WHERE status != 'ok';
CREATE TABLE counts (status TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;

-- What is not known to be delivered: the result of image_id, or else body.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,  -- file or mqtt
    address BLOB NOT NULL,
    image_id INTEGER,
    body BLOB
);
CREATE INDEX outbox_by_channel ON outbox (channel);

-- Files that were read and are still in their folder. The inbox is the folder ''.
CREATE TABLE seen (
    folder TEXT NOT NULL,
    path BLOB NOT NULL,
    fingerprint TEXT NOT NULL,
    sha256 TEXT,
    delivered INTEGER NOT NULL,
    PRIMARY KEY (folder, path)
) WITHOUT ROWID;

-- Specimens, their cells, and their review.
CREATE TABLE specimens (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    name TEXT NOT NULL,
    opened REAL NOT NULL,
    last_image REAL NOT NULL,
    labels TEXT NOT NULL DEFAULT '[]',    -- all that its models can give
    versions TEXT NOT NULL DEFAULT '[]',
    images INTEGER NOT NULL DEFAULT 0,
    rejected INTEGER NOT NULL DEFAULT 0,
    partial INTEGER NOT NULL DEFAULT 0,
    signature_id INTEGER,                 -- null while it is open
    revision INTEGER NOT NULL DEFAULT 0,
    urgency INTEGER NOT NULL DEFAULT 0,   -- its place in the list
    count BLOB,                           -- the JSON that is published
    unpublished INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX specimens_by_name ON specimens (name, model);
CREATE INDEX specimens_by_urgency ON specimens (urgency, last_image);
CREATE INDEX specimens_unpublished ON specimens (id) WHERE unpublished;
CREATE TABLE specimen_images (
    specimen_id INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    image_id INTEGER NOT NULL UNIQUE,
    kind TEXT NOT NULL,                   -- single, field, scan or rejected
    PRIMARY KEY (specimen_id, sha256)
) WITHOUT ROWID;
CREATE TABLE cells (
    id INTEGER PRIMARY KEY,
    specimen_id INTEGER NOT NULL,
    image_id INTEGER NOT NULL,
    position INTEGER,                     -- in the result's `cells`
    model_label TEXT NOT NULL,
    model_status TEXT NOT NULL,
    probability REAL,
    label TEXT NOT NULL,
    state TEXT NOT NULL,                  -- ok, uncertain, reviewed or excluded
    review_id INTEGER                     -- the latest
);
CREATE INDEX cells_by_specimen ON cells (specimen_id, image_id);
CREATE TABLE tallies (
    specimen_id INTEGER, label TEXT, state TEXT, count INTEGER NOT NULL,
    PRIMARY KEY (specimen_id, label, state)
) WITHOUT ROWID;
CREATE TRIGGER cell_added AFTER INSERT ON cells BEGIN INSERT INTO tallies VALUES (new.specimen_id, new.label, new.state, 1)
    ON CONFLICT (specimen_id, label, state) DO UPDATE SET count = count + 1; END;
CREATE TRIGGER cell_reviewed AFTER UPDATE OF label, state ON cells BEGIN
    UPDATE tallies SET count = count - 1
    WHERE (specimen_id, label, state) = (old.specimen_id, old.label, old.state);
    INSERT INTO tallies VALUES (new.specimen_id, new.label, new.state, 1)
    ON CONFLICT (specimen_id, label, state) DO UPDATE SET count = count + 1;
END;
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY, cell_id INTEGER NOT NULL, label TEXT NOT NULL, state TEXT NOT NULL,
    reviewer TEXT NOT NULL, at REAL NOT NULL
);
CREATE INDEX reviews_by_cell ON reviews (cell_id);
CREATE TABLE signatures (
    id INTEGER PRIMARY KEY, specimen_id INTEGER NOT NULL, reviewer TEXT NOT NULL, at REAL NOT NULL,
    comment TEXT NOT NULL, count BLOB     -- what was signed
);
CREATE INDEX signatures_by_specimen ON signatures (specimen_id);
CREATE VIEW awaiting_review (image_id) AS
    SELECT image_id FROM specimen_images JOIN specimens ON specimens.id = specimen_id
    WHERE signature_id IS NULL AND (NOT partial OR EXISTS (
        SELECT 1 FROM tallies
        WHERE tallies.specimen_id = specimens.id AND state = 'uncertain' AND tallies.count > 0
    ))
    UNION ALL
    SELECT image_id FROM results WHERE specimen IS NOT NULL
    AND id > (SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'specimens.watermark');
INSERT INTO settings VALUES ('specimens.watermark', '0');
INSERT INTO settings VALUES ('specimens.format', '1');
