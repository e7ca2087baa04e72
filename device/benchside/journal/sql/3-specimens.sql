-- Format 3: specimens.

-- JSON of `PatientData` and `FilmFindings`, and the step that voided the specimen.
ALTER TABLE specimens ADD COLUMN patient BLOB;
ALTER TABLE specimens ADD COLUMN film BLOB;
ALTER TABLE specimens ADD COLUMN void_id INTEGER;
-- The captured fields that had no white cell, and were not stored.
ALTER TABLE specimens ADD COLUMN unstored_fields INTEGER NOT NULL DEFAULT 0;

-- For a field in which the model found no white cell: `unchecked`, or `checked` once a person has seen it.
ALTER TABLE specimen_images ADD COLUMN empty_state TEXT;
UPDATE specimen_images SET empty_state = 'unchecked' WHERE kind = 'field' AND (
    SELECT json_array_length(CAST(body AS TEXT), '$.cells') FROM results
    WHERE results.image_id = specimen_images.image_id
) = 0;
CREATE INDEX specimen_images_empty ON specimen_images (specimen_id) WHERE empty_state IS NOT NULL;

-- The cells that reviewers have added to a field. They continue the `cells` of its result, as the same JSON.
CREATE TABLE added_cells (
    image_id INTEGER, position INTEGER, cell BLOB NOT NULL, PRIMARY KEY (image_id, position)
) WITHOUT ROWID;

-- A cell moves with its image to another specimen.
DROP TRIGGER cell_changed;
CREATE TRIGGER cell_changed AFTER UPDATE OF specimen_id, label, state, risk, new_lab ON cells BEGIN
    UPDATE tallies SET count = count - 1 WHERE (specimen_id, label, state, risk, new_lab)
        = (old.specimen_id, old.label, old.state, old.risk, old.new_lab);
    INSERT INTO tallies VALUES (new.specimen_id, new.label, new.state, new.risk, new.new_lab, 1)
    ON CONFLICT DO UPDATE SET count = count + 1;
END;

-- The same image content in two specimens, once for each of them.
CREATE TABLE shared_images (
    specimen_id INTEGER, other_id INTEGER, picture TEXT, PRIMARY KEY (specimen_id, other_id, picture)
) WITHOUT ROWID;
DROP INDEX specimen_images_by_picture;
CREATE INDEX specimen_images_by_picture ON specimen_images (picture, specimen_id);
CREATE INDEX specimen_images_by_specimen ON specimen_images (specimen_id);

-- What retention must keep.
DROP VIEW awaiting_review;
CREATE VIEW awaiting_review (image_id) AS
    SELECT image_id FROM specimen_images JOIN specimens ON specimens.id = specimen_id
    WHERE void_id IS NULL AND (state = 'held' OR signature_id IS NULL)
    UNION ALL
    SELECT image_id FROM results WHERE specimen IS NOT NULL
    AND id > (SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'specimens.watermark');
