-- Format 2 of the specimens' tables. It runs after 2.sql, in the same transaction.

DROP VIEW awaiting_review;
DROP TRIGGER cell_added;
DROP TRIGGER cell_reviewed;
DROP TABLE tallies;
DROP INDEX specimens_by_urgency;

-- The last sign of life under the name, on the steady clock, and the power-up in which it came.
ALTER TABLE specimens ADD COLUMN steady REAL NOT NULL DEFAULT 0;
ALTER TABLE specimens ADD COLUMN boot INTEGER NOT NULL DEFAULT 0;
-- own; losing, once a later specimen has the name; and lost, once its files have been set aside.
ALTER TABLE specimens ADD COLUMN name_state TEXT NOT NULL DEFAULT 'own';
-- The step that opened a signed specimen for its next version.
ALTER TABLE specimens ADD COLUMN amendment_id INTEGER;
ALTER TABLE specimens ADD COLUMN blast_share REAL NOT NULL DEFAULT 0;
ALTER TABLE specimens DROP COLUMN images;
ALTER TABLE specimens DROP COLUMN rejected;
UPDATE specimens SET
    -- From now on the labels are listed for each version of the model.
    labels = (SELECT json_group_object(value, json(labels)) FROM json_each(versions)),
    blast_share = coalesce(json_extract(CAST(count AS TEXT), '$.differential.blasts.share'), 0),
    steady = coalesce((
        SELECT max(images.steady) FROM specimen_images JOIN images ON images.id = image_id
        WHERE specimen_id = specimens.id
    ), 0),
    name_state = CASE WHEN EXISTS (
        SELECT 1 FROM specimens AS later
        WHERE (later.name, later.model) = (specimens.name, specimens.model) AND later.id > specimens.id
    ) THEN 'lost' ELSE 'own' END;
ALTER TABLE specimens DROP COLUMN versions;
CREATE INDEX specimens_by_urgency ON specimens (urgency, blast_share);

-- Every image under a specimen's name. Its state is one of
--   counted   the picture's newest answer        copy      the same picture as a counted one
--   replaced  a later file took its name         dropped   a copy or rejection of a replaced file
--   held      it waits for a person's decision   left_out  a person kept it out
--   queued    it is being run again
ALTER TABLE specimen_images RENAME TO earlier_images;
CREATE TABLE specimen_images (
    image_id INTEGER PRIMARY KEY,
    specimen_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    picture TEXT NOT NULL,                  -- the checksum of its bytes
    file TEXT,                              -- its path, if it came from a folder
    kind TEXT NOT NULL,                     -- single, field, scan or rejected
    version TEXT NOT NULL,                  -- of the model that answered
    flag_cells INTEGER NOT NULL DEFAULT 0   -- if it is held
);
CREATE INDEX specimen_images_by_picture ON specimen_images (specimen_id, picture);
CREATE INDEX specimen_images_by_file ON specimen_images (specimen_id, file) WHERE file IS NOT NULL;
CREATE INDEX specimen_images_held ON specimen_images (specimen_id) WHERE state = 'held';

-- Tallies are kept by triggers, so that counting a specimen does not take longer as it grows.
CREATE TABLE image_tallies (
    specimen_id INTEGER, state TEXT, kind TEXT, version TEXT, count INTEGER NOT NULL,
    UNIQUE (specimen_id, state, kind, version)
);
CREATE TRIGGER image_added AFTER INSERT ON specimen_images BEGIN
    INSERT INTO image_tallies VALUES (new.specimen_id, new.state, new.kind, new.version, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER image_changed AFTER UPDATE OF specimen_id, state, kind, version ON specimen_images BEGIN
    UPDATE image_tallies SET count = count - 1
    WHERE (specimen_id, state, kind, version) = (old.specimen_id, old.state, old.kind, old.version);
    INSERT INTO image_tallies VALUES (new.specimen_id, new.state, new.kind, new.version, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;
INSERT INTO specimen_images (image_id, specimen_id, state, picture, file, kind, version)
SELECT image_id, specimen_id, 'counted', earlier_images.sha256,
    CASE WHEN intake IN ('inbox', 'watch') THEN source END, kind,
    json_extract(CAST(body AS TEXT), '$.model.version')
FROM earlier_images JOIN images ON images.id = image_id JOIN results USING (image_id) ORDER BY image_id;
DROP TABLE earlier_images;

-- Where a specimen's count is written, below results/. Format 1 did not note which of its model's
-- folders that is, so `*` stands for each that has such a folder.
CREATE TABLE specimen_folders (
    specimen_id INTEGER, folder BLOB, PRIMARY KEY (specimen_id, folder)
) WITHOUT ROWID;
INSERT INTO specimen_folders SELECT id, CAST('*/' || name AS BLOB) FROM specimens
WHERE name_state = 'own' AND id IN (SELECT specimen_id FROM specimen_images WHERE file IS NOT NULL);

-- A cell's state may now also be `repeat` or `withdrawn`, and the model's columns take a newer answer.
ALTER TABLE cells ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;   -- its specimen's, at its last change
ALTER TABLE cells ADD COLUMN risk INTEGER NOT NULL DEFAULT 0;       -- of raising the flag, in tenths
ALTER TABLE cells ADD COLUMN new_lab INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cells ADD COLUMN likeness TEXT;
ALTER TABLE cells ADD COLUMN repeat_of INTEGER;                     -- the same cell in another field
ALTER TABLE cells ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
CREATE INDEX cells_by_twin ON cells (repeat_of) WHERE repeat_of IS NOT NULL;
CREATE TABLE tallies (
    specimen_id INTEGER, label TEXT, state TEXT, risk INTEGER, new_lab INTEGER, count INTEGER NOT NULL,
    PRIMARY KEY (specimen_id, label, state, risk, new_lab)
) WITHOUT ROWID;
INSERT INTO tallies SELECT specimen_id, label, state, 0, 0, count(*) FROM cells GROUP BY 1, 2, 3;
CREATE TRIGGER cell_added AFTER INSERT ON cells BEGIN
    INSERT INTO tallies VALUES (new.specimen_id, new.label, new.state, new.risk, new.new_lab, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER cell_changed AFTER UPDATE OF label, state, risk, new_lab ON cells BEGIN
    UPDATE tallies SET count = count - 1 WHERE (specimen_id, label, state, risk, new_lab)
        = (old.specimen_id, old.label, old.state, old.risk, old.new_lab);
    INSERT INTO tallies VALUES (new.specimen_id, new.label, new.state, new.risk, new.new_lab, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;

-- Who did what to a specimen, in order. A step on cells has a row in `reviews` for each.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    specimen_id INTEGER NOT NULL,
    action TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    at REAL NOT NULL,
    note TEXT NOT NULL DEFAULT '',
    revision INTEGER NOT NULL DEFAULT 0,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX steps_by_specimen ON steps (specimen_id);
ALTER TABLE reviews ADD COLUMN step_id INTEGER;
ALTER TABLE reviews ADD COLUMN previous_id INTEGER;     -- the review that was in force before it
ALTER TABLE reviews ADD COLUMN model_label TEXT;        -- at that time

-- The cells of one step have the very same time.
INSERT INTO steps (specimen_id, action, reviewer, at, note)
SELECT specimen_id, action, reviewer, at, note FROM (
    SELECT specimen_id, reviewer, at, '' AS note, CASE
        WHEN min(reviews.state) = 'excluded' THEN 'exclude'
        WHEN min(reviews.state) != 'reviewed' THEN 'restore'
        WHEN min(reviews.label = cells.model_label) THEN 'confirm'
        ELSE 'reclassify'
    END AS action
    FROM reviews JOIN cells ON cells.id = cell_id GROUP BY specimen_id, reviewer, at
    UNION ALL SELECT specimen_id, reviewer, at, comment, 'sign' FROM signatures
) ORDER BY at, action = 'sign';
UPDATE reviews SET
    step_id = (
        SELECT steps.id FROM cells JOIN steps USING (specimen_id) WHERE cells.id = cell_id
        AND (steps.reviewer, steps.at) = (reviews.reviewer, reviews.at) AND action != 'sign'
    ),
    previous_id = (SELECT max(id) FROM reviews AS other WHERE cell_id = reviews.cell_id AND id < reviews.id),
    model_label = (SELECT cells.model_label FROM cells WHERE cells.id = cell_id);
CREATE INDEX reviews_by_step ON reviews (step_id);

CREATE TRIGGER signature_changed BEFORE UPDATE ON signatures BEGIN
    SELECT RAISE(ABORT, 'a signature is never changed');
END;

-- What retention must keep. A partial specimen can never be signed, so it waits only for its uncertain cells.
CREATE VIEW awaiting_review (image_id) AS
    SELECT image_id FROM specimen_images JOIN specimens ON specimens.id = specimen_id
    WHERE state = 'held' OR signature_id IS NULL AND (NOT partial OR EXISTS (
        SELECT 1 FROM tallies
        WHERE tallies.specimen_id = specimens.id AND tallies.state = 'uncertain' AND tallies.count > 0
    ))
    UNION ALL
    SELECT image_id FROM results WHERE specimen IS NOT NULL
    AND id > (SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'specimens.watermark');
